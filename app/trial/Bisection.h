#pragma once

#include "trial/Statistics.h"

#include <QJsonObject>
#include <QMap>

#include <optional>

namespace reins::trial {

/// What a bisection may try.
struct BisectLimits
{
    static constexpr int usualRuns = 60;
    /// With many more, a likelihood would be too small for a double.
    static constexpr int mostRunsAllowed = 500;

    /// Forks begin from the end of a step, from this one up to the run's last but one.
    int firstStep = 0;
    /// The run's last.
    int lastStep = 0;
    int mostRuns = usualRuns;
    /// From any one step; 0 for no limit.
    int tries = 0;

    [[nodiscard]] QJsonObject toJson() const;
    static BisectLimits fromJson(const QJsonObject &json);
};

/// Finds the step at which a run's chance of passing falls, from the scores of its forks. It weighs each step
/// against the others and against there being no fall, by Bayes's rule.
class Bisection
{
public:
    /// The scores are by the last step that the forks share with the run.
    Bisection(BisectLimits limits, QMap<int, Score> scores);

    /// The step to fork from whose result would tell the most. Nothing once the answer is clear, or the runs
    /// are used up. `underWay` counts the forks that have no result.
    [[nodiscard]] std::optional<int> nextFork(const QMap<int, int> &underWay = {}) const;
    /// Nothing unless the scores leave little doubt.
    [[nodiscard]] std::optional<int> stepAtFault() const;
    /// Of all the forks from before that step, and of all the others.
    [[nodiscard]] std::pair<Score, Score> scoresAround(int step) const;
    [[nodiscard]] const QMap<int, Score> &scores() const { return m_scores; }

private:
    /// That the rate falls at one step, or for step 0 that it does not fall.
    struct Hypothesis
    {
        int step = 0;
        double probability = 0;
        /// The pass rates to expect if it is true.
        double before = 0;
        double after = 0;
    };

    [[nodiscard]] const Hypothesis &likeliest() const;

    BisectLimits m_limits;
    QMap<int, Score> m_scores;
    QList<Hypothesis> m_hypotheses;
};

} // namespace reins::trial
