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
    /// What the user told the parent after that step.
    QString message;
    /// The parent's own check, whose output its agent did see.
    QString agentsCheck;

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
    /// They are laid over the task's.
    TaskFiles files;
    /// Another program, in place of a strategy. {task} in a word stands for the task's text.
    QStringList command;

    [[nodiscard]] QJsonObject toJson() const;
    static Variant fromJson(const QJsonObject &json);
};

/// A change that a model has proposed against the step at fault in a run.
struct Cure
{
    enum class Target : quint8 { Prompt, Tool, Instructions };

    Target target = Target::Prompt;
    /// Of the template or the tool, or the path of the user's AGENTS.md.
    QString name;
    /// It is added to what is there.
    QString text;
    QString diagnosis;

    [[nodiscard]] QJsonObject toJson() const;
    static Cure fromJson(const QJsonObject &json);
};

constexpr auto namesOf(Cure::Target /*unused*/)
{
    return std::array{"prompt", "tool", "agents_md"};
}

/// Every task against every variant, several times.
struct Trial
{
    static constexpr int mostRuns = 10'000;

    /// All but the task and the workspace.
    [[nodiscard]] Result<RunOptions> optionsFor(const Variant &variant) const;
    /// The task as an attempt gets it.
    [[nodiscard]] TrialTask taskOf(const Attempt &attempt) const;
    /// All but the workspace.
    [[nodiscard]] Result<RunOptions> optionsFor(const Attempt &attempt) const;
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
    /// The part of that which needs no model.
    [[nodiscard]] Result<> checkPrograms() const;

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
    /// For a bisection, which has one task and one variant.
    std::optional<BisectLimits> bisect;
    /// What the last variant has, and the first lacks.
    std::optional<Cure> cure;
};

} // namespace reins::trial
