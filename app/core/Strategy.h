#pragma once

#include "core/Effects.h"

namespace reins {

/// All that a strategy carries from step to step. A checkpoint stores only what changed: the values by key,
/// and the history by what left its front and what came at its end.
struct AgentState
{
    QJsonObject values;
    QList<Message> history;
};

struct StepOutcome
{
    /// Set when the agent has finished.
    std::optional<QString> answer;
    /// The step has seen the user's check pass. Otherwise the engine runs it, and if it fails, the run goes
    /// on.
    bool checked = false;
};

/// A way to run an agent.
struct Strategy
{
    QString name;
    /// Raise this, and convert older states in step(), when the meaning of the stored state changes.
    int stateVersion = 1;
    /// Given the same state and the same answers from its effects, a step must make the same effects.
    Task<StepOutcome> (*step)(Effects &effects, AgentState &state) = nullptr;
    /// Optional. Which of the commands that are set up its model may call.
    bool (*offers)(const QString &command) = nullptr;
    /// Its model sees each result before it chooses again.
    bool takesTurns = true;
    /// Its requests have tools, which not every chat template carries.
    bool sendsTools = false;
};

} // namespace reins
