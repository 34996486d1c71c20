#pragma once

#include "strategies/Conversation.h"
#include "strategies/graph/Scheduler.h"

namespace reins::graph {

/// Gives the conversation the planner's instructions, commands and goal.
void framePlanner(Effects &effects, Conversation &conversation, const NodeData &finished);

/// Asks until the plan passes its checks.
Task<Plan> draftPlan(Effects &effects, Conversation &conversation, const NodeData &finished);

/// Tells the planner how each node ended.
void reportEnds(Effects &effects, Conversation &conversation, const QList<NodeEnd> &ends);

/// The plan in plain words.
Task<QString> explainPlan(Effects &effects, const Plan &plan);

/// Shows the model's opinion of a command that is held.
Task<> reviewCall(Effects &effects, CommandCall call);

/// Empty when a command takes a list or an object, whose shape a strict schema would have to know.
QByteArray planSchema(const QList<CommandSpec> &commands);

} // namespace reins::graph
