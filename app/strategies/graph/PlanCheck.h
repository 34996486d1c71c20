#pragma once

#include "strategies/graph/Plan.h"
#include "util/Result.h"

namespace reins::graph {

/// The plan with real names and its edges, or its faults, one a line, for the planner or the user to mend.
Result<Plan> checkPlan(const QJsonObject &written, const QList<CommandSpec> &commands,
                       const NodeData &finished);

/// Such as "text" or "list".
QString typeWord(ArgumentSpec::Type type);

} // namespace reins::graph
