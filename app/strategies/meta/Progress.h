#pragma once

#include "agent/Effects.h"

#include <array>

namespace reins::meta {

enum class Phase : quint8 { Begin, Act, Evaluate, Improve };
constexpr auto namesOf(Phase /*unused*/)
{
    return std::array{"begin", "act", "evaluate", "improve"};
}

struct Episode
{
    int number = 0;
    int firstStep = 0;
    int turns = 0;
    /// The commands that really ran, each with its output.
    QStringList transcript;
    /// Its commands had the network, or ran outside the sandbox.
    bool reachedOutside = false;
    /// Empty if it ran out of turns.
    QString answer;
    /// The evaluator's reason, or the check's output.
    QString verdict;

    void record(const Effects &effects, const CommandOutcome &outcome);
};

/// Where a run stands.
struct Progress
{
    Phase phase = Phase::Begin;
    Episode episode;
    int failures = 0;
    /// Without the user's own lists, which may change between steps.
    Lessons learnt;
    /// What the user has said during the run.
    QStringList messages;
    /// What ran in failed episodes whose changes were kept.
    QStringList keptCommands;

    static Progress load(const QJsonObject &values);
    void store(QJsonObject &values) const;

    /// The present goal and prompt, with the user's lists and all that has been learnt.
    [[nodiscard]] Lessons lessons(const Effects &effects) const;
};

} // namespace reins::meta
