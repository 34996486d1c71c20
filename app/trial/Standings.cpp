#include "trial/Standings.h"

namespace reins::trial {

static void countAttempt(Standing &standing, const Attempt &attempt)
{
    standing.outages += attempt.outcome == Outcome::Outage ? 1 : 0;
    standing.errors += attempt.outcome == Outcome::Error ? 1 : 0;
    standing.pending += attempt.outcome == Outcome::Pending ? 1 : 0;
    if (!attempt.judged())
        return;
    for (Score *score : {&standing.score, &standing.byTask[attempt.task]}) {
        ++score->runs;
        score->passed += attempt.outcome == Outcome::Passed ? 1 : 0;
    }
    standing.timedOut += attempt.ending == "time_limit" ? 1 : 0;
    const auto include = [&standing](double &mean, double value) {
        mean += (value - mean) / standing.score.runs;
    };
    include(standing.meanSteps, attempt.steps);
    include(standing.meanTokens, static_cast<double>(attempt.tokens));
    include(standing.meanSeconds, attempt.seconds);
    if (standing.meanCost && attempt.cost)
        include(*standing.meanCost, *attempt.cost);
    else
        standing.meanCost.reset();
}

static void compareWithLeader(QList<Standing> &standings, const QStringList &tasks)
{
    QList<Standing *> judged;
    for (Standing &standing : standings) {
        if (standing.score.runs > 0)
            judged.append(&standing);
    }
    if (judged.size() < 2)
        return;
    Standing *leader =
        *std::ranges::max_element(judged, {}, [](const Standing *one) { return one->score.rate(); });
    leader->leads = true;
    // The leader is picked after the fact, so any pair might have been the one that is looked at.
    const double pairs = static_cast<double>(judged.size() * (judged.size() - 1)) / 2;
    judged.removeOne(leader);
    for (Standing *other : std::as_const(judged)) {
        QList<std::pair<Score, Score>> scores;
        for (const QString &task : tasks)
            scores.append({leader->byTask.value(task), other->byTask.value(task)});
        other->chance = std::min(1.0, pairs * chanceOfDifference(scores));
    }
}

QList<Standing> standingsOf(const Results &results)
{
    QList<Standing> standings;
    for (const QString &name : results.variants)
        standings.append({.name = name});
    for (const Attempt &attempt : results.attempts)
        countAttempt(standings[results.variants.indexOf(attempt.variant)], attempt);
    compareWithLeader(standings, results.tasks);
    return standings;
}

QJsonObject Standing::toJson() const
{
    QJsonObject json{{"name", name},           {"runs", score.runs},
                     {"passed", score.passed}, {"failed", score.runs - score.passed},
                     {"timed_out", timedOut},  {"outages", outages},
                     {"errors", errors},       {"pending", pending}};
    if (score.runs == 0)
        return json;
    const Interval interval = wilsonInterval(score);
    json["pass_rate"] = score.rate();
    json["low"] = interval.low;
    json["high"] = interval.high;
    json["mean_steps"] = meanSteps;
    json["mean_tokens"] = meanTokens;
    json["mean_seconds"] = meanSeconds;
    json["leads"] = leads;
    if (meanCost)
        json["mean_cost"] = *meanCost;
    if (chance) {
        json["p"] = *chance;
        json["within_noise"] = withinNoise();
    }
    return json;
}

} // namespace reins::trial
