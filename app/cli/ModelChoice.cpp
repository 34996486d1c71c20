#include "cli/ModelChoice.h"

#include "config/Keys.h"
#include "engine/Engine.h"
#include "llm/ModelTable.h"
#include "util/Tr.h"

namespace reins::cli {

Task<Result<>> ensureModel(const Invocation &invocation, RunOptions &options)
{
    if (!options.model.isEmpty() || !options.localModel.isEmpty())
        co_return Result<>();
    const auto refusal = [](const QString &why) {
        return failure(Tr::tr("No --model was given, and none could be chosen. %1").arg(why));
    };
    Engine &engine = invocation.engine;
    const Result<ModelTable> table = ModelTable::load(engine.dataFolder());
    if (!table)
        co_return refusal(table.error());
    const FoundSecrets found = co_await findSecrets(engine.dataFolder(), options);
    const Result<QStringList> models = co_await engine.listModels(options.endpoint(found.secrets.modelKey));
    if (!models)
        co_return refusal((QStringList(models.error()) + found.warnings).join('\n'));
    if (models->isEmpty())
        co_return refusal(Tr::tr("%1 lists no chat models.").arg(options.baseUrl));
    options.model = table->suggest(*models);
    invocation.console.tell(
        Tr::tr("Using the server's model %1. Choose another with --model.").arg(options.model));
    co_return Result<>();
}

} // namespace reins::cli
