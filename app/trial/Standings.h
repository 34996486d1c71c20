#pragma once

#include "trial/Results.h"
#include "trial/Statistics.h"

#include <QHash>

namespace reins::trial {

/// How one variant did. The means are over its judged runs.
struct Standing
{
    QString name;
    Score score;
    QHash<QString, Score> byTask;
    /// Among the failures.
    int timedOut = 0;
    int outages = 0;
    int errors = 0;
    int pending = 0;
    double meanSteps = 0;
    double meanTokens = 0;
    double meanSeconds = 0;
    /// Nothing when the price is unknown.
    std::optional<double> meanCost = 0;
    /// It has the best pass rate.
    bool leads = false;
    /// For the others: the p-value against the leader, times the number of pairs of variants.
    std::optional<double> chance;

    [[nodiscard]] bool withinNoise() const { return chance && *chance >= 0.05; }
    [[nodiscard]] QJsonObject toJson() const;
};

/// In the order of the variants.
QList<Standing> standingsOf(const Results &results);

} // namespace reins::trial
