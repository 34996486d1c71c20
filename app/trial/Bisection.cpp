#include "trial/Bisection.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace reins::trial {

/// Nothing is taken as certain, so one odd result never rules a step out.
constexpr std::array passRates{0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.98};
constexpr double leastFall = 0.27;
constexpr double sureEnoughToName = 0.9;
constexpr double sureEnoughToStop = 0.98;

QJsonObject BisectLimits::toJson() const
{
    return {{"first_step", firstStep}, {"last_step", lastStep}, {"most_runs", mostRuns}, {"tries", tries}};
}

BisectLimits BisectLimits::fromJson(const QJsonObject &json)
{
    return {json["first_step"].toInt(), json["last_step"].toInt(), json["most_runs"].toInt(),
            json["tries"].toInt()};
}

static double likelihoodOf(Score score, double rate)
{
    return std::pow(rate, score.passed) * std::pow(1 - rate, score.runs - score.passed);
}

static double entropyOf(double rate)
{
    return -(rate * std::log(rate)) - ((1 - rate) * std::log(1 - rate));
}

Bisection::Bisection(BisectLimits limits, QMap<int, Score> scores)
    : m_limits(limits)
    , m_scores(std::move(scores))
{
    // A fall at the last step would look the same as none.
    const int candidates = m_limits.lastStep - m_limits.firstStep - 1;
    double total = 0;
    for (int place = 0; place <= candidates; ++place) {
        Hypothesis hypothesis{place == 0 ? 0 : m_limits.firstStep + place};
        const auto [before, after] = scoresAround(hypothesis.step);
        int pairs = 0;
        for (const double high : passRates) {
            for (const double low : passRates) {
                if (place == 0 ? high != low : high - low < leastFall)
                    continue;
                // It must not round to nothing, since the rates are divided by it.
                const double weight = std::max(likelihoodOf(before, high) * likelihoodOf(after, low), 1e-300);
                hypothesis.probability += weight;
                hypothesis.before += weight * high;
                hypothesis.after += weight * low;
                ++pairs;
            }
        }
        hypothesis.before /= hypothesis.probability;
        hypothesis.after /= hypothesis.probability;
        // Beforehand, no fall is as likely as all the steps together.
        hypothesis.probability /= 1.0 * pairs * (place == 0 ? 1 : candidates);
        total += hypothesis.probability;
        m_hypotheses.append(hypothesis);
    }
    for (Hypothesis &hypothesis : m_hypotheses)
        hypothesis.probability /= total;
}

std::pair<Score, Score> Bisection::scoresAround(int step) const
{
    std::pair<Score, Score> around;
    for (const auto &[from, score] : m_scores.asKeyValueRange()) {
        Score &side = from < step ? around.first : around.second;
        side = {side.passed + score.passed, side.runs + score.runs};
    }
    return around;
}

const Bisection::Hypothesis &Bisection::likeliest() const
{
    return *std::ranges::max_element(m_hypotheses, {}, &Hypothesis::probability);
}

std::optional<int> Bisection::stepAtFault() const
{
    if (m_hypotheses.isEmpty() || likeliest().step == 0 || likeliest().probability < sureEnoughToName)
        return std::nullopt;
    return likeliest().step;
}

std::optional<int> Bisection::nextFork(const QMap<int, int> &underWay) const
{
    const int runs = std::accumulate(underWay.begin(), underWay.end(), scoresAround(0).second.runs);
    if (m_hypotheses.size() < 2 || runs >= m_limits.mostRuns || likeliest().probability >= sureEnoughToStop)
        return std::nullopt;

    // What a result tells is how unsure it is, less how unsure it would be if the answer were known.
    double rate = 0;
    double knownEntropy = 0;
    for (const Hypothesis &hypothesis : m_hypotheses) {
        rate += hypothesis.probability * hypothesis.before;
        knownEntropy += hypothesis.probability * entropyOf(hypothesis.before);
    }
    std::optional<int> best;
    double mostTold = -1;
    for (int step = m_limits.firstStep; const Hypothesis &fallen : m_hypotheses) {
        rate += fallen.probability * (fallen.after - fallen.before);
        knownEntropy += fallen.probability * (entropyOf(fallen.after) - entropyOf(fallen.before));
        const double told = (entropyOf(rate) - knownEntropy) / (1 + underWay.value(step));
        if (told > mostTold
            && (m_limits.tries == 0 || m_scores.value(step).runs + underWay.value(step) < m_limits.tries)) {
            best = step;
            mostTold = told;
        }
        ++step;
    }
    return best;
}

} // namespace reins::trial
