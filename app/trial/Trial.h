#pragma once

#include "agent/Lessons.h"
#include "options/RunOptions.h"
#include "trial/Results.h"
#include "trial/TaskFiles.h"

namespace reins::trial {

struct TrialTask
{
    QString name;
    QString text;
    TaskFiles files;
    /// A shell command, which the agent never sees. Exit status 0 is a pass.
    QString check;
    TaskFiles checkFiles;
    /// A shell command that does the task, to prove the check with. Optional.
    QString solution;
    /// In place of the text and files: each run is a fork of this one, from the end of that step.
    QString parent;
    int forkStep = 0;

    [[nodiscard]] QJsonObject toJson() const;
    static TrialTask fromJson(const QJsonObject &json);
};

/// What is empty or unset is as in the trial's base options.
struct Variant
{
    QString name;
    QString strategy;
    QString model;
    QString profile;
    std::optional<double> temperature;
    std::optional<Effort> effort;
    int contextWindow = 0;
    std::optional<Price> price;
    QMap<QString, QString> templates;
    /// Those that no template can hold, such as an added message.
    QList<LastingEdit> edits;
    /// What the improver added to its templates, for the user to adopt.
    Lessons lessons;

    [[nodiscard]] QJsonObject toJson() const;
    static Variant fromJson(const QJsonObject &json);
};

/// Every task against every variant, several times.
struct Trial
{
    static constexpr int mostRuns = 10'000;

    /// All but the task and the workspace.
    [[nodiscard]] Result<RunOptions> optionsFor(const Variant &variant) const;
    [[nodiscard]] const TrialTask &task(const QString &taskName) const;
    [[nodiscard]] const Variant &variant(const QString &variantName) const;
    /// The variant that has lessons, if there is one.
    [[nodiscard]] const Variant *improved() const;
    /// Keeps only what is named. An empty list keeps all.
    Result<> narrow(const QStringList &taskNames, const QStringList &variantNames);

    /// This shard's runs, all pending. One whole repeat follows another, so that a part is a fair sample.
    [[nodiscard]] Results plan() const;
    /// Finds what would stop every run, or let an agent see a check. Blocks.
    [[nodiscard]] Result<> checkReady(const QString &dataFolder) const;

    [[nodiscard]] QJsonObject toJson() const;
    static Trial fromJson(const QJsonObject &json);

    QString name;
    QList<TrialTask> tasks;
    QList<Variant> variants;
    int repeat = 1;
    /// Its budget is for all runs together.
    RunOptions base;
    /// Seconds for each run; 0 for no limit.
    int timeLimit = 0;
    int jobs = 1;
    /// From 1.
    int shard = 1;
    int shards = 1;
    /// Where the checks came from. No agent may be granted these.
    QStringList hiddenPaths;
};

} // namespace reins::trial
