#pragma once

#include "strategies/graph/Plan.h"
#include "util/Result.h"

namespace reins::graph {

/// A plan as JSON, a node to a line, with the keys in reading order. It keeps all that is there, so it also
/// serves for a plan with faults.
QString planJson(const QJsonObject &written);

/// A plan as the user typed it, not yet checked. A failure names the line.
Result<QJsonObject> readPlanJson(const QString &text);

/// Such as "2.result is true".
QString conditionText(const Condition &condition);

/// A plan for a person to read, with its arguments in full.
QString planListing(const Plan &plan);

} // namespace reins::graph
