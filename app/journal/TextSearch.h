#pragma once

#include "journal/Journal.h"

#include <functional>
#include <stop_token>

namespace reins {

struct TextMatch
{
    QString run;
    QString title;
    /// 0 for the run's name.
    int step = 0;
    /// For people, such as "Result".
    QString place;
    /// One line around the text.
    QString excerpt;
};

struct TextMatches
{
    static constexpr qsizetype most = 500;

    QList<TextMatch> matches;
    /// There are more than the most that are listed.
    bool more = false;
};

using RunTest = std::function<bool(const RunSummary &)>;

/// Where the text occurs in any letter case: newest run first, and once for each step. Prompts repeat what
/// came before, so one is listed only when it is the first place in its run. The runs of trials are
/// many and alike, so they come last, and their titles say what they are.
///
/// It reads the events themselves. An index would double the journal and slow every step.
TextMatches findText(Journal &journal, const QString &text, const RunTest &isInTrial,
                     const std::stop_token &stop);

} // namespace reins
