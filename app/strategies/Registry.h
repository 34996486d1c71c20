#pragma once

#include "agent/Strategy.h"
#include "util/Result.h"

namespace reins {

/// In the order in which they are offered.
const QList<Strategy> &strategies();
/// In any letter case.
Result<Strategy> findStrategy(const QString &name);
/// For display. The first, if none has this name.
const Strategy &strategyNamed(const QString &name);

const QList<StrategyGuide> &strategyGuides();
inline const StrategyGuide &guideFor(const QString &strategy)
{
    return strategyNamed(strategy).guide;
}

} // namespace reins
