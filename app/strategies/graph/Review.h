#pragma once

#include "agent/Effects.h"
#include "strategies/graph/Plan.h"

namespace reins::graph {

struct ReviewedPlan
{
    /// With the user's edits.
    Plan plan;
    /// Set when the user wants another plan instead.
    std::optional<QString> feedback;
};

/// Shows the plan and, in the mode that asks, lets the user have it explained, edit it, run it or send it
/// back.
Task<ReviewedPlan> reviewPlan(Effects &effects, Plan plan, NodeData finished);

} // namespace reins::graph
