#pragma once

#include "archive/FileDiffs.h"

namespace reins {

/// In the order in which one leads to the next.
enum class Aspect : quint8 { Message, Prompt, Reply, Command, Result, Files };
constexpr auto namesOf(Aspect /*unused*/)
{
    return std::array{"message", "prompt", "reply", "command", "result", "files"};
}

/// A step of each run, or of one alone.
struct StepPair
{
    std::optional<TranscriptStep> a;
    std::optional<TranscriptStep> b;
    /// Where two steps differ. A prompt does not by its clock, its budget or a history that differed already.
    QList<Aspect> aspects;

    /// A's, if it has a step here.
    [[nodiscard]] int number() const { return a ? a->number : b->number; }
    [[nodiscard]] bool differs() const { return !a || !b || !aspects.isEmpty(); }
    /// Such as "prompt, reply" or "only in B".
    [[nodiscard]] QString verdict() const;
};

/// Unified diffs from A to B, each empty where there is no difference.
struct StepDiffs
{
    QString prompt;
    QString reply;
    QString commands;
    /// The files that either step changed, as the two steps left them.
    QString files;
};

/// One figure of both runs.
struct ComparedFigure
{
    QString name;
    QString a;
    QString b;
    /// B less A, where they are numbers and differ.
    QString change;
};

/// Two runs, step beside step.
struct Comparison
{
    Comparison(Journal &journal, const QString &first, const QString &second);

    /// A position in `pairs`, or -1 when the runs did the same.
    [[nodiscard]] qsizetype firstDifference() const;
    /// One sentence on where they part.
    [[nodiscard]] QString verdict() const;
    [[nodiscard]] QList<ComparedFigure> figures() const;
    [[nodiscard]] StepDiffs diffsOf(const StepPair &pair, Journal &journal) const;
    /// The two workspaces as they were last recorded.
    [[nodiscard]] QString finalDiff(Journal &journal) const;

    Transcript a;
    Transcript b;
    QList<StepPair> pairs;
};

} // namespace reins
