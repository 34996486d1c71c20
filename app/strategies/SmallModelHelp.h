#pragma once

#include "strategies/ReadAhead.h"

namespace reins {

/// What a strategy that takes turns does for a model on a server of small models, in one step. On any other
/// server it does nothing.
class SmallModelHelp
{
public:
    SmallModelHelp(Effects &effects, AgentState &state, Conversation &conversation, Situation situation);

    /// Call before the model is asked. It reads ahead, and speaks up about what went wrong.
    Task<> prepare();
    /// For the reply's schema. A small model heeds what it cannot write more than what it is told.
    [[nodiscard]] QList<CommandSpec> allowedOf(QList<CommandSpec> commands) const;
    /// Call with each outcome. What it notes there shapes the next step.
    void see(const CommandOutcome &outcome);
    /// Call when the model means to finish. True if it is first to look at the evidence, as it is where
    /// that is doubtful and no check will follow.
    bool asksForEvidence();

private:
    [[nodiscard]] QString request() const;
    void addPrompt(const QString &label, const QString &prompt, const Prompts::Values &values);
    void requirePython(const QString &prompt, const Prompts::Values &values);
    void noteFailedChange(const CommandOutcome &outcome);
    void noteUnshownNumber(const CommandOutcome &outcome);

    Effects &m_effects;
    AgentState &m_state;
    Conversation &m_conversation;
    ReadAhead m_readAhead;
    Situation m_situation;
    bool m_applies;
    /// This is the first step, in a workspace of which nothing has been read.
    bool m_blind = false;
    bool m_hasJustRead = false;
    bool m_mustUsePython = false;
    bool m_mustRewrite = false;
};

} // namespace reins
