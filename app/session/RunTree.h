#pragma once

#include "agent/RunStatus.h"

#include <QHash>

namespace reins {

/// Sorts runs newest first, each above its forks, which are oldest first. A fork whose parent has gone stands
/// alone. Gives how many listed ancestors each run has, by id.
QHash<QString, int> arrangeAsTree(QList<RunSummary> &runs);

/// Such as "Fork after step 3".
QString forkText(const RunSummary &fork);

} // namespace reins
