#include "trial/Results.h"

#include "trial/Trial.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QJsonDocument>

#include <map>

namespace reins::trial {

constexpr int resultsFormat = 1;

QJsonObject Attempt::toJson() const
{
    QJsonObject json{{"task", task},      {"variant", variant},
                     {"number", number},  {"run", run},
                     {"ending", ending},  {"outcome", nameOf(outcome)},
                     {"reason", reason},  {"steps", steps},
                     {"tokens", tokens},  {"cost", cost ? QJsonValue(*cost) : QJsonValue()},
                     {"seconds", seconds}};
    if (forkStep)
        json["fork_step"] = *forkStep;
    return json;
}

Attempt Attempt::fromJson(const QJsonObject &json)
{
    return {.task = json["task"].toString(),
            .variant = json["variant"].toString(),
            .number = json["number"].toInt(),
            .run = json["run"].toString(),
            .outcome = enumNamed<Outcome>(json["outcome"].toString()).value_or(Outcome::Pending),
            .ending = json["ending"].toString(),
            .reason = json["reason"].toString(),
            .steps = json["steps"].toInt(),
            .tokens = json["tokens"].toInteger(),
            .cost = json["cost"].isDouble() ? std::optional(json["cost"].toDouble()) : std::nullopt,
            .seconds = json["seconds"].toDouble(),
            .forkStep =
                json["fork_step"].isDouble() ? std::optional(json["fork_step"].toInt()) : std::nullopt};
}

qsizetype Results::count(Outcome outcome) const
{
    return std::ranges::count(attempts, outcome, &Attempt::outcome);
}

Bisection Results::bisection() const
{
    QMap<int, Score> scores;
    for (const Attempt &attempt : attempts) {
        if (attempt.judged()) {
            Score &score = scores[attempt.forkStep.value_or(0)];
            score = {score.passed + (attempt.outcome == Outcome::Passed ? 1 : 0), score.runs + 1};
        }
    }
    return {bisect.value_or(BisectLimits()), scores};
}

std::optional<int> Results::nextFork() const
{
    QMap<int, int> unjudged;
    for (const Attempt &attempt : attempts) {
        // One that could not be judged may have cost as much as any other.
        if (attempt.outcome == Outcome::Pending
            || (attempt.outcome == Outcome::Error && !attempt.run.isEmpty()))
            ++unjudged[attempt.forkStep.value_or(0)];
    }
    return bisect ? bisection().nextFork(unjudged) : std::nullopt;
}

bool Results::complete() const
{
    return bisect ? count(Outcome::Pending) == 0 && !nextFork()
                  : std::ranges::all_of(attempts, &Attempt::judged);
}

double Results::spent() const
{
    double sum = 0;
    for (const Attempt &attempt : attempts)
        sum += attempt.cost.value_or(0);
    return sum;
}

QJsonObject Results::toJson() const
{
    QJsonObject json{{"reins_trial", resultsFormat},
                     {"name", name},
                     {"tasks", QJsonArray::fromStringList(tasks)},
                     {"variants", QJsonArray::fromStringList(variants)},
                     {"repeat", repeat},
                     {"shards", shards},
                     {"fingerprints", fingerprints},
                     {"attempts", toJsonArray(attempts)}};
    if (bisect)
        json["bisect"] = bisect->toJson();
    return json;
}

Results Results::fromJson(const QJsonObject &json)
{
    return {.name = json["name"].toString(),
            .tasks = toStringList(json["tasks"]),
            .variants = toStringList(json["variants"]),
            .repeat = json["repeat"].toInt(1),
            .shards = json["shards"].toInt(1),
            .fingerprints = json["fingerprints"].toObject(),
            .attempts = fromJsonArray<Attempt>(json["attempts"]),
            .bisect = optionalFromJson<BisectLimits>(json["bisect"])};
}

namespace {

class ResultsMerger
{
public:
    /// A failure is a clause to follow the file's name.
    Result<> add(const QString &path)
    {
        const Result<QString> text = readUserFile(path, qint64{256} * 1024 * 1024);
        if (!text)
            return failure(text.error());
        const QJsonObject json = QJsonDocument::fromJson(text->toUtf8()).object();
        if (json["reins_trial"].toInt() != resultsFormat)
            return failure(Tr::tr("it is not what --results writes."));
        const Results part = Results::fromJson(json);
        if (1.0 * part.repeat * static_cast<double>(part.tasks.size() * part.variants.size())
            > Trial::mostRuns)
            return failure(Tr::tr("it has more than %1 runs.").arg(Trial::mostRuns));
        for (const QString &subject : part.fingerprints.keys()) {
            if (m_all.fingerprints.contains(subject)
                && m_all.fingerprints.value(subject) != part.fingerprints[subject])
                return failure(Tr::tr("its %1 is not the same as in the files before it.").arg(subject));
            m_all.fingerprints[subject] = part.fingerprints[subject];
        }
        m_all.name = part.name;
        m_all.repeat = std::max(m_all.repeat, part.repeat);
        (m_all.tasks += part.tasks).removeDuplicates();
        (m_all.variants += part.variants).removeDuplicates();
        expectAllOf(part);
        for (const Attempt &attempt : part.attempts) {
            const auto known = m_attempts.find(attempt.key());
            if (known == m_attempts.end())
                return failure(Tr::tr("it has a run that is no part of its trial."));
            if (known->second.judged() && attempt.judged() && known->second.run != attempt.run) {
                return failure(Tr::tr("run %1 of %2 by %3 is in an earlier file too, as another run.")
                                   .arg(QString::number(attempt.number), attempt.task, attempt.variant));
            }
            if (!known->second.judged())
                known->second = attempt;
        }
        return {};
    }

    [[nodiscard]] Results merged() const
    {
        Results results = m_all;
        for (const auto &[key, attempt] : m_attempts)
            results.attempts.append(attempt);
        return results;
    }

private:
    void expectAllOf(const Results &part)
    {
        for (const QString &task : part.tasks) {
            for (const QString &variant : part.variants) {
                for (int number = 1; number <= part.repeat; ++number)
                    m_attempts.try_emplace({task, variant, number}, Attempt{task, variant, number});
            }
        }
    }

    Results m_all;
    std::map<std::tuple<QString, QString, int>, Attempt> m_attempts;
};

} // namespace

Result<Results> mergeResults(const QStringList &paths)
{
    ResultsMerger merger;
    for (const QString &path : paths) {
        if (const Result<> added = merger.add(path); !added)
            return failure(Tr::tr("Cannot merge %1: %2").arg(path, added.error()));
    }
    return merger.merged();
}

} // namespace reins::trial
