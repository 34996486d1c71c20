#pragma once

#include "agent/Effects.h"

namespace reins::code {

inline constexpr QLatin1StringView toolResultsFolder("tool-results/");

/// What one round hands to the next.
struct Work
{
    static Work fromJson(const QJsonObject &json);
    [[nodiscard]] QJsonObject toJson() const;

    /// Takes in the user's messages and changed goals, and what an interrupted round did.
    void hear(const Situation &situation, RunOptions options);
    void addComment(const QString &comment);
    void addToOutcome(const QString &text);
    void addToGathered(const QString &text);

    /// In the user's words, and as the refiner put it.
    QString task;
    QString brief;
    QStringList comments;
    /// The calls of MCP tools in all rounds, and what came of each.
    QString gathered;

    QString program;
    /// The run's exit code and output, and what else bears on it, such as a failed install or check.
    QString outcome;
    QString feedback;

    int round = 0;
    /// Since the last success, so that a message after the end has all its rounds again.
    int failedRounds = 0;
    /// The last round failed with rounds to spare, and the user has had no say in it.
    bool awaitsUser = false;
    /// The context windows that turned out smaller than the model table says.
    QJsonObject windows;
    /// The latest that the user has attached.
    QList<Picture> pictures;
};

} // namespace reins::code
