#include "cli/Cli.h"

#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/Tr.h"

#include <QCommandLineParser>

#include <cstdio>

namespace reins::cli {

static QList<Subcommand> subcommands()
{
    return {runSubcommand(),     resumeSubcommand(),  recordSubcommand(),  forkSubcommand(),
            changesSubcommand(), rewindSubcommand(),  applySubcommand(),   replaySubcommand(),
            compareSubcommand(), listSubcommand(),    showSubcommand(),    inspectSubcommand(),
            trySubcommand(),     findSubcommand(),    renameSubcommand(),  deleteSubcommand(),
            exportSubcommand(),  importSubcommand(),  sourcesSubcommand(), memoriesSubcommand(),
            keysSubcommand(),    promptsSubcommand(), tokensSubcommand(),  downloadSubcommand(),
            trialSubcommand(),   trialsSubcommand(),  bisectSubcommand(),  doctorSubcommand()};
}

static QString synopsisOf(const Subcommand &subcommand)
{
    return (QStringList(subcommand.name) + subcommand.operands).join(' ');
}

static QString usageOf(const Subcommand &subcommand)
{
    // What follows a program's name is that program's.
    const bool optionsComeFirst = subcommand.operands.value(0) == "COMMAND...";
    return Tr::tr("Usage: reins-cli %1")
        .arg(optionsComeFirst ? QString(subcommand.name + " [options] COMMAND...")
                              : QString(synopsisOf(subcommand) + " [options]"));
}

static QString overview()
{
    QStringList lines{Tr::tr("Usage: reins-cli SUBCOMMAND [options]"), {}};
    for (const Subcommand &subcommand : subcommands())
        lines.append("  " + synopsisOf(subcommand).leftJustified(28) + subcommand.summary);
    lines << QString()
          << Tr::tr("reins-cli SUBCOMMAND --help lists its options; --version gives the version.")
          << Tr::tr("Exit status: 0 finished, 1 failed, 2 bad usage or input, 3 paused.");
    return lines.join('\n');
}

static ExitStatus refuseUsage(const Subcommand &subcommand, const QString &problem)
{
    Console::complain(Tr::tr("%1\n%2; --help lists the options.").arg(problem, usageOf(subcommand)));
    return ExitStatus::BadUsage;
}

static ExitStatus executeSubcommand(const Subcommand &subcommand, const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(subcommand.summary);
    subcommand.addOptions(parser);
    parser.addOption({"json", Tr::tr("Print one JSON object a line.")});
    parser.addOption({{"h", "help"}, Tr::tr("Show this help.")});
    if (!parser.parse(arguments))
        return refuseUsage(subcommand, parser.errorText());
    if (parser.isSet("help")) {
        // Qt's own first line knows nothing of subcommands.
        Console::print(usageOf(subcommand) + u'\n' + parser.helpText().section('\n', 1).trimmed());
        return ExitStatus::Finished;
    }
    const QStringList operands = parser.positionalArguments();
    const qsizetype wanted = subcommand.operands.size();
    if (operands.size() < wanted)
        return refuseUsage(subcommand, Tr::tr("%1 is missing.").arg(subcommand.operands[operands.size()]));
    const bool takesMore = subcommand.operands.value(wanted - 1).endsWith("...")
                           || (!subcommand.listOption.isEmpty() && parser.isSet(subcommand.listOption));
    if (operands.size() > wanted && !takesMore)
        return refuseUsage(subcommand, Tr::tr("Unexpected argument \"%1\".").arg(operands[wanted]));
    if (parser.isSet("data-dir") && parser.value("data-dir").isEmpty())
        return refuseUsage(subcommand, Tr::tr("--data-dir takes a folder."));
    if (const Result<> exported = exportEnvFile(parser); !exported)
        return refuseUsage(subcommand, exported.error());

    Engine engine(dataFolderOf(parser));
    QObject::connect(&engine, &Engine::upgrading, &engine, [shown = -1](int percent) mutable {
        if (std::exchange(shown, percent / 10) != percent / 10)
            Console::complain(Tr::tr("Upgrading the data folder: %1%").arg(percent));
    });
    const Invocation invocation{parser, engine, Console(parser.isSet("json"))};
    return QCoro::waitFor(subcommand.run(invocation));
}

static ExitStatus dispatch(QStringList arguments)
{
    const QString name = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    for (const Subcommand &subcommand : subcommands()) {
        if (subcommand.name == name)
            return executeSubcommand(subcommand, arguments);
    }
    if (name == "--help" || name == "-h" || name == "help") {
        Console::print(overview());
        return ExitStatus::Finished;
    }
    if (name == "--version") {
        Console::print("reins-cli " REINS_VERSION);
        return ExitStatus::Finished;
    }
    const QString problem =
        name.isEmpty() ? Tr::tr("Name a subcommand.") : Tr::tr("\"%1\" is not a subcommand.").arg(name);
    Console::complain(problem + '\n' + overview());
    return ExitStatus::BadUsage;
}

int execute(const QStringList &arguments)
{
    ExitStatus status = dispatch(arguments);
    if (std::ferror(stdout) != 0) {
        Console::complain(Tr::tr("The output could not be written whole. Is the disk full?"));
        if (status == ExitStatus::Finished)
            status = ExitStatus::Failed;
    }
    return std::to_underlying(status);
}

} // namespace reins::cli
