#include "chat/Profile.h"
#include "config/FolderSettings.h"
#include "config/RecordArguments.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "engine/program/ProgramPlan.h"
#include "ui/common/FusionStyle.h"
#include "ui/window/MainWindow.h"
#include "util/Tr.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QTextStream>

#include <span>

using namespace reins;

static int refuseUsage(const QString &problem)
{
    QTextStream(stderr) << "reins: " << problem << '\n';
    return 2;
}

/// `reins record [options] -- COMMAND...`. The window stays open when the program has ended.
static int recordWithWindow(const QStringList &command)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr(
        "Runs another agent in this terminal, and shows its model calls and file changes in the window."));
    parser.addHelpOption();
    addRecordArguments(parser, true);
    parser.addPositionalArgument("COMMAND", Tr::tr("The program and its arguments."), "record -- COMMAND...");
    QStringList arguments = QApplication::arguments();
    arguments.removeAt(1);
    if (!parser.parse(arguments))
        return refuseUsage(parser.errorText());
    parser.process(arguments);
    if (command.isEmpty() || !parser.positionalArguments().isEmpty())
        return refuseUsage(Tr::tr("Put -- before the program, as in: reins record -- python my_agent.py"));
    const Result<RunOptions> options = recordingOptionsOf(parser, command);
    if (!options)
        return refuseUsage(options.error());

    adaptFusionStyle();
    Engine engine(dataFolderOf(parser));
    MainWindow window(&engine, loadDefaults(engine.dataFolder()));
    window.lookForServersAt(usualLocalServers());
    QString run;
    int status = 1;
    QObject::connect(&engine, &Engine::recorded, &window, [&](const Event &event) {
        if (const auto *end = event.as<EndEvent>(); end && event.run == run)
            status = end->exitCode.value_or(1);
    });
    const Result<QString> started = engine.record(*options, ProgramPlace::Terminal, true).result();
    if (!started)
        return refuseUsage(started.error());
    run = *started;
    window.showFitted();
    window.showStarted(run);
    QApplication::exec();
    return status;
}

int main(int argc, char **argv)
{
    // Qt would take options such as -style out of a recorded program's command.
    const std::span<char *> given(argv, argc);
    const bool records = argc > 1 && qstrcmp(given[1], "record") == 0;
    const auto divider = records ? std::ranges::find(given, std::string_view("--")) : given.end();
    QStringList command;
    for (const char *word : std::ranges::subrange(divider, given.end()))
        command.append(QString::fromLocal8Bit(word));
    int ownCount = int(divider - given.begin());
    const QApplication app(ownCount, argv);
    QApplication::setApplicationName("reins");
    QApplication::setApplicationVersion(REINS_VERSION);
    QApplication::setDesktopFileName("reins");
    if (records)
        return recordWithWindow(command.mid(1));

    QCommandLineParser parser;
    parser.setApplicationDescription(
        Tr::tr("A desktop workbench for autonomous LLM agents. Given a task or an agent file, it starts at "
               "once. To record another agent, see \"reins record --help\"."));
    parser.addHelpOption();
    parser.addVersionOption();
    addRunArguments(parser);
    parser.addPositionalArgument("DIR", Tr::tr("The folder to work in."), "[DIR]");
    if (!parser.parse(QApplication::arguments()))
        return refuseUsage(parser.errorText());
    parser.process(app);
    const QStringList operands = parser.positionalArguments();
    const QFileInfo folder(operands.value(0));
    if (operands.size() > 1 || (operands.size() == 1 && !folder.isDir())) {
        return refuseUsage(
            Tr::tr(
                "Unexpected argument \"%1\". Give one folder that exists, and a task with --task, in quotes.")
                .arg(operands.value(folder.isDir() ? 1 : 0)));
    }

    if (!operands.isEmpty() && parser.isSet("workspace"))
        return refuseUsage(Tr::tr("Give the folder once, either by itself or with --workspace."));

    if (const Result<> exported = exportEnvFile(parser); !exported)
        return refuseUsage(exported.error());
    const QString dataFolder = dataFolderOf(parser);
    const Result<RunOptions> options =
        applyRunArguments(parser, operands.isEmpty() ? loadDefaults(dataFolder)
                                                     : inFolder(dataFolder, loadDefaults(dataFolder),
                                                                folder.canonicalFilePath()));
    if (!options)
        return refuseUsage(options.error());

    const bool startsAtOnce = !options->task.isEmpty() || !options->agent.goals.isEmpty();
    adaptFusionStyle();
    Engine engine(dataFolder);
    MainWindow window(&engine, startsAtOnce ? loadDefaults(dataFolder) : *options);
    window.lookForServersAt(usualLocalServers());
    window.showFitted();
    if (startsAtOnce)
        window.start(*options);
    else if (operands.isEmpty())
        window.welcome();
    else
        window.welcomeInFolder();
    return QApplication::exec();
}
