#include "cli/TrialArguments.h"

#include "config/ArgumentReader.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "trial/Reports.h"
#include "trial/TrialFile.h"
#include "trial/TrialFolder.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QJsonDocument>
#include <QSaveFile>

namespace reins::cli {

void addTrialArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"tasks", Tr::tr("Only these tasks, with commas between. May repeat."), "NAMES"},
        {"variants", Tr::tr("Only these variants, with commas between. May repeat."), "NAMES"},
        {"repeat", Tr::tr("Runs of each task by each variant, in place of the file's."), "N"},
        {{"j", "jobs"}, Tr::tr("How many runs go at once. Default: 1."), "N"},
        {"time-limit", Tr::tr("Stop a run after this long, and count it as failed."), "SECONDS"},
        {"min-pass", Tr::tr("Exit with 1 if a variant's pass rate is below this, such as 0.8 or 80%."),
         "RATE"},
        {"junit", Tr::tr("Write the results as JUnit XML."), "FILE"},
        {"csv", Tr::tr("Write a row for each run."), "FILE"},
        {"results", Tr::tr("Write the results as JSON, for --merge."), "FILE"},
        {"shard", Tr::tr("Make only every Nth run, from the Ith."), "I/N"},
        {"merge", Tr::tr("Run nothing, and report on one or more FILEs that --results wrote.")},
        {"fresh", Tr::tr("Start again, even if the same trial was left unfinished.")},
        {"dry-run", Tr::tr("Ask no model: list the tasks, and try each check and solution.")},
    });
    addRunArguments(parser);
}

static QStringList namesGiven(const QCommandLineParser &parser, const QString &option)
{
    QStringList names;
    for (const QString &value : parser.values(option)) {
        for (const QString &name : value.split(','))
            names.append(name.trimmed());
    }
    return names;
}

static Result<> readTrialCounts(const QCommandLineParser &parser, trial::Trial &trial)
{
    ArgumentReader reader(parser);
    reader.count("repeat", trial.repeat, trial::Trial::mostRuns);
    reader.count("jobs", trial.jobs, 64);
    reader.count("time-limit", trial.timeLimit, 1'000'000);
    if (!reader.error().isEmpty())
        return failure(reader.error());
    if (parser.isSet("shard")) {
        const QString shard = parser.value("shard");
        trial.shard = shard.section('/', 0, 0).toInt();
        trial.shards = shard.section('/', 1).toInt();
        if (trial.shard < 1 || trial.shard > trial.shards)
            return failure(
                Tr::tr("--shard takes I/N with I from 1 to N, such as 2/8, not \"%1\".").arg(shard));
    }
    return {};
}

Result<trial::Trial> trialOf(const QCommandLineParser &parser, const QString &dataFolder)
{
    for (const QString &option :
         QStringList{"task", "check", "workspace", "attach", "hold-prompts", "attempts"}) {
        if (parser.isSet(option)) {
            return failure(
                Tr::tr("--%1 does not go with a trial, whose runs have their own tasks, checks and "
                       "workspaces, and nobody watching. --tasks chooses tasks by name.")
                    .arg(option));
        }
    }
    const QString file = parser.positionalArguments().first();
    Result<trial::Trial> trial =
        trial::loadTrialFile(file == "suite" && !QFileInfo(file).isFile() ? trial::suitePath() : file);
    if (!trial)
        return trial;
    RunOptions defaults = loadDefaults(dataFolder);
    defaults.approval.mode = ApprovalMode::Workspace;
    const Result<RunOptions> base = applyRunArguments(parser, defaults);
    if (!base)
        return failure(base.error());
    trial->base = *base;
    // The saved ones are for the saved model, but these are meant for every variant.
    for (trial::Variant &variant : trial->variants) {
        if (parser.isSet("price") && !variant.price)
            variant.price = base->price;
        if (parser.isSet("context-window") && variant.contextWindow == 0)
            variant.contextWindow = base->contextWindow;
    }
    Result<> read = trial->narrow(namesGiven(parser, "tasks"), namesGiven(parser, "variants"));
    if (read)
        read = readTrialCounts(parser, *trial);
    if (!read)
        return failure(read.error());
    return trial;
}

Result<TrialOutputs> TrialOutputs::of(const QCommandLineParser &parser)
{
    TrialOutputs outputs;
    if (parser.isSet("min-pass")) {
        const QString rate = parser.value("min-pass").trimmed();
        bool isNumber = false;
        outputs.minPass =
            rate.endsWith('%') ? rate.chopped(1).toDouble(&isNumber) / 100 : rate.toDouble(&isNumber);
        if (!isNumber || !(outputs.minPass >= 0 && outputs.minPass <= 1))
            return failure(Tr::tr("--min-pass takes a rate such as 0.8 or 80%, not \"%1\".").arg(rate));
    }
    for (const QString &option : QStringList{"junit", "csv", "results"}) {
        if (!parser.isSet(option))
            continue;
        const QString path = parser.value(option);
        for (const QString &input : parser.positionalArguments()) {
            if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(input))
                return failure(Tr::tr("--%1 would overwrite %2. Name another file.").arg(option, input));
        }
        const QFileInfo target(path);
        const auto isTarget = [&target](const QString &other) {
            return QFileInfo(other).absoluteFilePath() == target.absoluteFilePath();
        };
        if (path == "-" || std::ranges::any_of(std::as_const(outputs.paths), isTarget))
            return failure(Tr::tr("--%1 needs a file of its own.").arg(option));
        const bool isStream = target.exists() && !target.isFile() && !target.isDir();
        if (QSaveFile file(path); !isStream && !file.open(QIODevice::WriteOnly))
            return failure(Tr::tr("--%1 cannot write \"%2\": %3.").arg(option, path, file.errorString()));
        outputs.paths.insert(option, path);
    }
    return outputs;
}

Result<> TrialOutputs::write(const trial::Results &results) const
{
    Result<> outcome;
    for (const auto &[option, path] : paths.asKeyValueRange()) {
        const QByteArray bytes = option == "junit" ? trial::junitReport(results)
                                 : option == "csv" ? trial::csvReport(results)
                                                   : QJsonDocument(results.toJson()).toJson();
        if (const Result<> saved = saveUserFile(path, bytes); !saved)
            outcome = saved;
    }
    return outcome;
}

} // namespace reins::cli
