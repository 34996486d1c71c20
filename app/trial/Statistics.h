#pragma once

#include <QList>

namespace reins::trial {

struct Score
{
    int passed = 0;
    int runs = 0;

    [[nodiscard]] double rate() const { return runs > 0 ? 1.0 * passed / runs : 0; }
};

struct Interval
{
    double low = 0;
    double high = 1;
};

/// Wilson's 95% score interval.
Interval wilsonInterval(Score score);

/// The two-sided p-value for "these variants are alike", given both scores on each task. It is the exact
/// Cochran-Mantel-Haenszel test with the smaller tail doubled; for one task, that is Fisher's.
double chanceOfDifference(const QList<std::pair<Score, Score>> &tasks);

} // namespace reins::trial
