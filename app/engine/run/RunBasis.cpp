#include "engine/run/RunBasis.h"

#include "prompts/TemplateFolder.h"
#include "strategies/Registry.h"

namespace reins {

Result<RunBasis> RunBasis::load(const QString &strategyName, const QString &dataFolder)
{
    const Result<Strategy> strategy = findStrategy(strategyName);
    if (!strategy)
        return failure(strategy.error());
    const Result<ModelTable> models = ModelTable::load(dataFolder);
    if (!models)
        return failure(models.error());
    const TemplateFolder templates(dataFolder);
    if (const Result<> checked = templates.check(); !checked)
        return failure(checked.error());
    return RunBasis{*strategy, *models, templates.path()};
}

} // namespace reins
