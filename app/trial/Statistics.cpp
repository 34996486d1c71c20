#include "trial/Statistics.h"

#include <cmath>
#include <numeric>
#include <vector>

namespace reins::trial {

Interval wilsonInterval(Score score)
{
    if (score.runs == 0)
        return {};
    constexpr double z = 1.959963984540054;
    const double weight = z * z / score.runs;
    const double rate = score.rate();
    const double centre = (rate + weight / 2) / (1 + weight);
    const double half = std::sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight);
    return {score.passed == 0 ? 0 : centre - half, score.passed == score.runs ? 1 : centre + half};
}

static double logChoose(int n, int k)
{
    return std::lgamma(n + 1.0) - std::lgamma(k + 1.0) - std::lgamma(n - k + 1.0);
}

double chanceOfDifference(const QList<std::pair<Score, Score>> &tasks)
{
    // How likely each total of the first variant is, were each task's passes dealt out among its runs by lot.
    // Totals count from the least that is possible.
    std::vector<double> chances{1};
    int observed = 0;
    for (const auto &[first, second] : tasks) {
        const int passes = first.passed + second.passed;
        const int least = std::max(0, passes - second.runs);
        const int most = std::min(passes, first.runs);
        std::vector<double> next(chances.size() + most - least);
        for (int own = least; own <= most; ++own) {
            const double chance = std::exp(logChoose(first.runs, own) + logChoose(second.runs, passes - own)
                                           - logChoose(first.runs + second.runs, passes));
            for (std::size_t total = 0; total < chances.size(); ++total)
                next[total + own - least] += chances[total] * chance;
        }
        chances = std::move(next);
        observed += first.passed - least;
    }
    const double below = std::accumulate(chances.begin(), chances.begin() + observed + 1, 0.0);
    const double above = std::accumulate(chances.begin() + observed, chances.end(), 0.0);
    return std::min(1.0, 2 * std::min(below, above));
}

} // namespace reins::trial
