#include "trial/Trial.h"

#include "config/ServerChoice.h"
#include "engine/run/RunPlan.h"
#include "recorder/ProgramJob.h"
#include "sandbox/Sandbox.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QCryptographicHash>
#include <QDir>
#include <QTemporaryDir>

namespace reins::trial {

QJsonObject TrialTask::toJson() const
{
    QJsonObject json{{"name", name},
                     {"task", text},
                     {"files", files.toJson()},
                     {"check", check},
                     {"check_files", checkFiles.toJson()},
                     {"solution", solution},
                     {"parent", parent},
                     {"fork_step", forkStep}};
    // A trial is recognised by this form, so what most tasks lack is left out.
    if (!message.isEmpty())
        json["message"] = message;
    if (!agentsCheck.isEmpty())
        json["agents_check"] = agentsCheck;
    return json;
}

TrialTask TrialTask::fromJson(const QJsonObject &json)
{
    return {.name = json["name"].toString(),
            .text = json["task"].toString(),
            .files = TaskFiles::fromJson(json["files"].toObject()),
            .check = json["check"].toString(),
            .checkFiles = TaskFiles::fromJson(json["check_files"].toObject()),
            .solution = json["solution"].toString(),
            .parent = json["parent"].toString(),
            .forkStep = json["fork_step"].toInt(),
            .message = json["message"].toString(),
            .agentsCheck = json["agents_check"].toString()};
}

QJsonObject Cure::toJson() const
{
    return {{"target", nameOf(target)}, {"name", name}, {"text", text}, {"diagnosis", diagnosis}};
}

Cure Cure::fromJson(const QJsonObject &json)
{
    return {enumNamed<Target>(json["target"].toString()).value_or(Target::Prompt), json["name"].toString(),
            json["text"].toString(), json["diagnosis"].toString()};
}

// A variant is stored as the options that it sets.
QJsonObject Variant::toJson() const
{
    RunOptions set{.strategy = strategy,
                   .templates = templates,
                   .profile = profile,
                   .model = model,
                   .temperature = temperature,
                   .effort = effort,
                   .contextWindow = contextWindow,
                   .price = price};
    set.lastingEdits = edits;
    set.program.command = command;
    return {{"name", name}, {"sets", set.toJson()}, {"lessons", lessons.toJson()}, {"files", files.toJson()}};
}

Variant Variant::fromJson(const QJsonObject &json)
{
    const RunOptions set = RunOptions::fromJson(json["sets"].toObject());
    return {.name = json["name"].toString(),
            .strategy = set.strategy,
            .model = set.model,
            .profile = set.profile,
            .temperature = set.temperature,
            .effort = set.effort,
            .contextWindow = set.contextWindow,
            .price = set.price,
            .templates = set.templates,
            .edits = set.lastingEdits,
            .lessons = Lessons::fromJson(json["lessons"].toObject()),
            .files = TaskFiles::fromJson(json["files"].toObject()),
            .command = set.program.command};
}

Result<RunOptions> Trial::optionsFor(const Variant &variant) const
{
    RunOptions options = base;
    if (!variant.profile.isEmpty()) {
        options.localModel.clear();
        if (const Result<> chosen = chooseProfile(options, variant.profile, false); !chosen)
            return failure(chosen.error());
    }
    if (!variant.model.isEmpty() && !options.localModel.isEmpty())
        return failure(
            Tr::tr("It names a server's model, and the trial has a local one. Give it a profile too."));
    if (!variant.model.isEmpty())
        chooseModel(options, variant.model);
    if (!variant.strategy.isEmpty())
        options.strategy = variant.strategy;
    if (!variant.command.isEmpty()) {
        options.strategy = recordedProgram;
        options.program = {.command = variant.command, .isTrusted = true, .usesRunsModel = true};
    }
    if (variant.temperature)
        options.temperature = variant.temperature;
    if (variant.effort)
        options.effort = variant.effort;
    if (variant.contextWindow > 0)
        options.contextWindow = variant.contextWindow;
    if (variant.price)
        options.price = variant.price;
    options.templates.insert(variant.templates);
    options.lastingEdits += variant.edits;

    options.isolated = true;
    options.setBudget(0);
    options.holdPrompts = options.speak = false;
    options.breakpoints.clear();
    options.check.clear();
    options.attempts = 1;
    return options;
}

TrialTask Trial::taskOf(const Attempt &attempt) const
{
    TrialTask given = task(attempt.task);
    // A fork from a later step has the message in its history.
    if (attempt.forkStep && std::exchange(given.forkStep, *attempt.forkStep) != *attempt.forkStep)
        given.message.clear();
    return given;
}

Result<RunOptions> Trial::optionsFor(const Attempt &attempt) const
{
    Result<RunOptions> options = optionsFor(variant(attempt.variant));
    if (!options)
        return options;
    const TrialTask given = taskOf(attempt);
    options->check = given.agentsCheck;
    // Or a run that was long would seem to have gone wrong near its end, where its forks lack the time.
    if (bisect || cure) {
        options->maxSteps += given.forkStep;
        options->messagesRenewSteps = false;
    }
    if (given.parent.isEmpty()) {
        options->task = given.text;
        options->program.command.replaceInStrings("{task}", given.text);
        // An agent that has goals is not drafted from the task.
        if (!options->agent.goals.isEmpty())
            options->agent.goals = {given.text};
    }
    return options;
}

const TrialTask &Trial::task(const QString &taskName) const
{
    return *std::ranges::find(tasks, taskName, &TrialTask::name);
}

const Variant &Trial::variant(const QString &variantName) const
{
    return *std::ranges::find(variants, variantName, &Variant::name);
}

const Variant *Trial::improved() const
{
    const auto found =
        std::ranges::find_if(variants, [](const Variant &one) { return one.lessons != Lessons(); });
    return found == variants.end() ? nullptr : &*found;
}

template <typename T>
static QStringList namesIn(const QList<T> &items)
{
    QStringList names;
    for (const T &item : items)
        names.append(item.name);
    return names;
}

template <typename T>
static Result<> keepNamed(QList<T> &items, const QStringList &wanted, const QString &complaint)
{
    const QStringList known = namesIn(items);
    for (const QString &name : wanted) {
        if (!known.contains(name))
            return failure(complaint.arg(name, known.join(", ")));
    }
    items.removeIf([&wanted](const T &item) { return !wanted.isEmpty() && !wanted.contains(item.name); });
    return {};
}

Result<> Trial::narrow(const QStringList &taskNames, const QStringList &variantNames)
{
    const Result<> kept = keepNamed(tasks, taskNames, Tr::tr("There is no task “%1”. The tasks are: %2."));
    return kept ? keepNamed(variants, variantNames, Tr::tr("There is no variant “%1”. The variants are: %2."))
                : kept;
}

static QString fingerprintOf(const QJsonValue &value)
{
    const QByteArray hash = QCryptographicHash::hash(toJsonText(value), QCryptographicHash::Sha256);
    return QString::fromLatin1(hash.toHex().left(16));
}

/// Without what differs from one machine to the next.
static QJsonObject portablePart(RunOptions options)
{
    options.baseUrl.clear();
    options.keyServer.clear();
    options.web.contact.clear();
    options.unlimitedBudget = false;
    options.sandbox.python.clear();
    if (!options.localModel.isEmpty())
        options.model.clear();
    for (QString *path : {&options.localModel, &options.commandsFile, &options.mcpFile})
        *path = QFileInfo(*path).fileName();
    for (QString &word : options.program.command)
        word = word.startsWith(u'/') ? QFileInfo(word).fileName() : word;
    return options.toJson();
}

Results Trial::plan() const
{
    Results results{.name = name, .tasks = namesIn(tasks), .variants = namesIn(variants), .shards = shards};
    for (const TrialTask &task : tasks)
        results.fingerprints["task " + task.name] = fingerprintOf(task.toJson());
    for (const Variant &variant : variants) {
        const QJsonObject options = portablePart(optionsFor(variant).value_or(base));
        QJsonArray definition{options, timeLimit};
        if (!variant.files.entries.isEmpty())
            definition.append(variant.files.toJson());
        results.fingerprints["variant " + variant.name] = fingerprintOf(definition);
    }
    results.repeat = repeat;
    results.bisect = bisect;
    int position = 0;
    for (int number = 1; number <= repeat && !bisect; ++number) {
        for (const TrialTask &task : tasks) {
            for (const Variant &variant : variants) {
                if (position++ % shards == shard - 1)
                    results.attempts.append({.task = task.name, .variant = variant.name, .number = number});
            }
        }
    }
    return results;
}

static Result<> checkVariantStarts(const Trial &trial, const Variant &variant, const QString &dataFolder)
{
    Result<RunOptions> options = trial.optionsFor(variant);
    if (!options)
        return failure(options.error());
    const QTemporaryDir scratch;
    options->task = variant.name;
    options->workspace = scratch.filePath("work");
    options->budget = trial.base.budget;
    const Result<RunPlan> plan = RunPlan::make(*options, {}, dataFolder);
    return plan ? Result<>() : failure(plan.error());
}

Result<> Trial::checkPrograms() const
{
    for (const Variant &variant : variants) {
        const QString name = variant.command.value(0);
        // A relative path is in the workspace.
        if (!name.isEmpty() && name.indexOf(u'/') <= 0
            && !QFileInfo(findProgram({variant.command}, {})).isExecutable())
            return failure(
                Tr::tr("The variant “%1” cannot run. There is no program %2.").arg(variant.name, name));
    }
    return {};
}

Result<> Trial::checkReady(const QString &dataFolder) const
{
    if (const qint64 runs = tasks.size() * variants.size() * repeat; runs > mostRuns)
        return failure(Tr::tr("The trial has %1 runs, and the most is %2.").arg(runs).arg(mostRuns));
    for (const QString &folder : base.sandbox.folders) {
        const QString granted = realPath(folder, QDir::currentPath()).value_or(folder);
        for (const QString &hidden : hiddenPaths) {
            if (isWithin(hidden, granted) || isWithin(granted, hidden))
                return failure(Tr::tr("%1 cannot be granted: the agent would see the checks in %2.")
                                   .arg(folder, hidden));
        }
    }
    for (const Variant &variant : variants) {
        if (const Result<> starts = checkVariantStarts(*this, variant, dataFolder); !starts)
            return failure(Tr::tr("The variant “%1” cannot run. %2").arg(variant.name, starts.error()));
    }
    const Result<> programs = checkPrograms();
    return programs && base.sandbox.enabled ? Sandbox::probe() : programs;
}

QJsonObject Trial::toJson() const
{
    QJsonObject json{{"name", name},
                     {"tasks", toJsonArray(tasks)},
                     {"variants", toJsonArray(variants)},
                     {"repeat", repeat},
                     {"base", base.toJson()},
                     {"time_limit", timeLimit},
                     {"jobs", jobs},
                     {"shard", shard},
                     {"shards", shards}};
    if (bisect)
        json["bisect"] = bisect->toJson();
    if (cure)
        json["cure"] = cure->toJson();
    return json;
}

Trial Trial::fromJson(const QJsonObject &json)
{
    return {.name = json["name"].toString(),
            .tasks = fromJsonArray<TrialTask>(json["tasks"]),
            .variants = fromJsonArray<Variant>(json["variants"]),
            .repeat = json["repeat"].toInt(1),
            .base = RunOptions::fromJson(json["base"].toObject()),
            .timeLimit = json["time_limit"].toInt(),
            .jobs = json["jobs"].toInt(1),
            .shard = json["shard"].toInt(1),
            .shards = json["shards"].toInt(1),
            .bisect = optionalFromJson<BisectLimits>(json["bisect"]),
            .cure = optionalFromJson<Cure>(json["cure"])};
}

} // namespace reins::trial
