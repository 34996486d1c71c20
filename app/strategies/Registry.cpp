#include "strategies/Registry.h"

#include "core/Tr.h"
#include "strategies/autogpt/AutoGpt.h"
#include "strategies/code/Rounds.h"
#include "strategies/graph/Graph.h"
#include "strategies/meta/Meta.h"
#include "strategies/react/React.h"
#include "strategies/tools/Tools.h"

namespace reins {

Result<Strategy> findStrategy(const QString &name)
{
    static const QList<Strategy> strategies = {
        {.name = "autogpt", .step = autogpt::step},
        {.name = "react", .step = react::step, .offers = react::offers},
        {.name = "meta", .step = meta::step, .offers = meta::offers},
        {.name = "graph", .step = graph::step, .takesTurns = false},
        {.name = "code", .step = code::step, .takesTurns = false},
        {.name = "tools", .step = tools::step, .offers = tools::offers, .sendsTools = true},
    };
    QStringList names;
    for (const Strategy &strategy : strategies) {
        if (strategy.name.compare(name, Qt::CaseInsensitive) == 0)
            return strategy;
        names.append(strategy.name);
    }
    return failure(Tr::tr("There is no strategy “%1”. Choose from: %2.").arg(name, names.join(", ")));
}

} // namespace reins
