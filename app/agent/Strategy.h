#pragma once

#include "agent/Effects.h"
#include "agent/StrategyGuide.h"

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

/// As much of a step's reply as has arrived, for display.
struct PartialTurn
{
    Thoughts thoughts;
    QString action;
    QString calls;
    QString answer;
};

/// A way to run an agent, with all that the engine and the front ends need to know of it.
struct Strategy
{
    [[nodiscard]] const QString &name() const { return guide.name; }

    StrategyGuide guide;
    /// Given the same state and the same answers from its effects, a step must make the same effects.
    Task<StepOutcome> (*step)(Effects &effects, AgentState &state) = nullptr;
    /// Optional. Which of the commands that are set up its model may call.
    bool (*offers)(const CommandSpec &command) = nullptr;
    /// Optional. Reads a reply of the purpose "step" while it streams.
    PartialTurn (*readPartial)(const QString &text, const QString &calls) = nullptr;
    /// Its model sees each result before it chooses again.
    bool takesTurns = true;
    /// Its requests have tools, which not every chat template carries.
    bool sendsTools = false;
    /// It plans all its commands before any runs, so it has commands that think and judge, and a plan to
    /// show.
    bool plansAhead = false;
};

} // namespace reins
