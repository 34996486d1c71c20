#pragma once

#include "strategies/Conversation.h"

namespace reins {

/// What a strategy that takes turns does for a model on a server of small models, in one step. On any other
/// server it does nothing.
class SmallModelHelp
{
public:
    SmallModelHelp(Effects &effects, AgentState &state, Conversation &conversation, Situation situation);

    /// Call before the model is asked. It reads the files that the task names, and speaks up in a loop.
    Task<> prepare();
    /// For the reply's schema. A small model heeds what it cannot write more than what it is told.
    [[nodiscard]] QList<CommandSpec> allowedOf(QList<CommandSpec> commands) const;
    /// Call with each outcome. It doubts a figure that the model has worked out in its head.
    void see(const CommandOutcome &outcome);
    /// Call when the model means to finish. True if it is first to look at the evidence, as it is once, where
    /// that is doubtful and no check will follow.
    bool asksForEvidence();

private:
    [[nodiscard]] QString request() const;
    Task<> readNamedFiles();

    Effects &m_effects;
    AgentState &m_state;
    Conversation &m_conversation;
    Situation m_situation;
    bool m_applies;
    /// This is the first step, in a workspace of which nothing has been read.
    bool m_blind = false;
    bool m_mustCalculate = false;
};

} // namespace reins
