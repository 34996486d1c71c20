#pragma once

#include "trial/Bisection.h"
#include "util/EnumNames.h"
#include "util/Result.h"

#include <QJsonObject>
#include <QStringList>

#include <array>

namespace reins::trial {

template <typename T>
std::optional<T> optionalFromJson(const QJsonValue &value)
{
    return value.isObject() ? std::optional(T::fromJson(value.toObject())) : std::nullopt;
}

/// Only Passed and Failed say anything about a variant. Outage: the model server stopped the run. Error: it
/// could not be started, stored or checked. A resume takes up all three others.
enum class Outcome : quint8 { Pending, Passed, Failed, Outage, Error };
constexpr auto namesOf(Outcome /*unused*/)
{
    return std::array{"pending", "passed", "failed", "outage", "error"};
}

/// One run of one task by one variant.
struct Attempt
{
    QString task;
    QString variant;
    /// Which repeat, from 1.
    int number = 1;
    /// Empty until it has started.
    QString run;
    Outcome outcome = Outcome::Pending;
    /// How the agent ended: "finished", "time_limit", or the name of a StopCause.
    QString ending;
    /// Why it did not pass, in words.
    QString reason;
    int steps = 0;
    qint64 tokens = 0;
    /// Dollars; nothing when the price is unknown.
    std::optional<double> cost = 0;
    double seconds = 0;
    /// In a bisection: the last step that it shares with the run.
    std::optional<int> forkStep;

    [[nodiscard]] bool judged() const { return outcome == Outcome::Passed || outcome == Outcome::Failed; }
    [[nodiscard]] std::tuple<QString, QString, int> key() const { return {task, variant, number}; }

    [[nodiscard]] QJsonObject toJson() const;
    static Attempt fromJson(const QJsonObject &json);
};

/// All that reports are made from.
struct Results
{
    QString name;
    QStringList tasks;
    QStringList variants;
    int repeat = 1;
    /// Over 1 when the attempts are one shard's.
    int shards = 1;
    /// Of each task's and variant's definition, so that unlike things are never added up.
    QJsonObject fingerprints;
    QList<Attempt> attempts;
    /// Set for a bisection, whose attempts are added one by one.
    std::optional<BisectLimits> bisect;

    [[nodiscard]] Bisection bisection() const;
    /// The step from which a bisection's next attempt would fork.
    [[nodiscard]] std::optional<int> nextFork() const;

    [[nodiscard]] qsizetype count(Outcome outcome) const;
    [[nodiscard]] bool complete() const;
    [[nodiscard]] double spent() const;

    [[nodiscard]] QJsonObject toJson() const;
    static Results fromJson(const QJsonObject &json);
};

/// Joins files of Results::toJson(). What no file has, such as a lost shard's runs, is pending.
Result<Results> mergeResults(const QStringList &paths);

} // namespace reins::trial
