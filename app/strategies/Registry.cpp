#include "strategies/Registry.h"

#include "strategies/autogpt/AutoGpt.h"
#include "strategies/code/Rounds.h"
#include "strategies/graph/Graph.h"
#include "strategies/meta/Meta.h"
#include "strategies/react/React.h"
#include "strategies/tools/Tools.h"
#include "util/Tr.h"

namespace reins {

const QList<Strategy> &strategies()
{
    static const QList<Strategy> all{autogpt::strategy(), react::strategy(), code::strategy(),
                                     meta::strategy(),    graph::strategy(), tools::strategy()};
    return all;
}

const Strategy &strategyNamed(const QString &name)
{
    const auto found = std::ranges::find(strategies(), name.toLower(), &Strategy::name);
    return found == strategies().end() ? strategies().first() : *found;
}

Result<Strategy> findStrategy(const QString &name)
{
    if (const Strategy &found = strategyNamed(name); found.name() == name.toLower())
        return found;

    QStringList names;
    for (const Strategy &strategy : strategies())
        names.append(strategy.name());
    return failure(Tr::tr("There is no strategy “%1”. Choose from: %2.").arg(name, names.join(", ")));
}

const QList<StrategyGuide> &strategyGuides()
{
    static const QList<StrategyGuide> guides = [] {
        QList<StrategyGuide> all;
        std::ranges::transform(strategies(), std::back_inserter(all), &Strategy::guide);
        return all;
    }();
    return guides;
}

} // namespace reins
