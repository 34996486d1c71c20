#pragma once

#include "strategies/graph/Plan.h"
#include "util/Result.h"

namespace reins::graph {

/// What each node waits for. The nodes must name known commands.
QList<Edge> edgesOf(const QList<Node> &nodes, const QList<CommandSpec> &commands);

/// A failure spells out one cycle.
Result<> checkForCycles(const QList<Edge> &edges);

} // namespace reins::graph
