#pragma once

#include "agent/Effects.h"
#include "strategies/graph/Plan.h"

namespace reins::graph {

inline constexpr int mostAtOnce = 8;

struct NodeEnd
{
    /// NotRun: it waits for a node that failed.
    enum class Status : quint8 { NotRun, Done, Skipped, Failed };

    int id = 0;
    Status status = Status::NotRun;
    CommandOutcome outcome;

    /// What later nodes can refer to.
    [[nodiscard]] QJsonObject data() const;
};

/// Runs each node as soon as those it waits for have ended, and gives how they ended, in plan order. A
/// failure holds back only what waits for that node, so the order in which nodes finish decides nothing.
Task<QList<NodeEnd>> runPlan(Effects &effects, Plan plan, NodeData finished);

} // namespace reins::graph
