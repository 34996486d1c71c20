#include "cli/ForegroundProgram.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "recorder/Recorder.h"
#include "workspace/AfterFork.h"
#include "workspace/Workspace.h"
#include "workspace/WorkspaceLock.h"

#include <QFileInfo>

#include <csignal>

namespace reins::cli {

static void addRecordArguments(QCommandLineParser &parser)
{
    // All that follows the program's name is the program's.
    parser.setOptionsAfterPositionalArgumentsMode(QCommandLineParser::ParseAsPositionalArguments);
    parser.addOptions({
        {"workspace",
         Tr::tr("The folder in which the program starts, and whose files are recorded. Default: the present "
                "one."),
         "DIR"},
        {"base-url", Tr::tr("The real model server. Default: the one that the environment names."), "URL"},
    });
    addDataFolderArgument(parser);
}

static QString closingWordsOf(const Recorder &recorder, const QString &program)
{
    if (recorder.calls() > 0)
        return Tr::tr("Model calls recorded: %1. To read them: reins-cli show %2")
            .arg(recorder.calls())
            .arg(recorder.run().left(8));
    return Tr::tr("No model call came from %1. It may have failed first, take its server from a setting of "
                  "its own, or use another API than OpenAI's or Anthropic's. Reins points it here with "
                  "OPENAI_BASE_URL and ANTHROPIC_BASE_URL.")
        .arg(program);
}

static Task<ExitStatus> recordProgram(const Invocation &invocation)
{
    constexpr int cannotStart = 127;
    const QStringList command = invocation.parser.positionalArguments();
    const QString folder =
        invocation.parser.isSet("workspace") ? invocation.parser.value("workspace") : QString(".");
    const Result<Workspace> workspace = QFileInfo(folder).isDir()
                                            ? Workspace::open(folder, invocation.engine.dataFolder())
                                            : failure(Tr::tr("There is no folder %1.").arg(folder));
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    const Result<Routes> routes = workspace ? Routes::make(invocation.parser.value("base-url"), environment)
                                            : failure(workspace.error());
    if (!routes)
        co_return invocation.refuse(routes.error());
    const std::unique_ptr<WorkspaceLock> lock = WorkspaceLock::take(workspace->root());
    if (!lock)
        co_return invocation.refuse(
            Tr::tr("Another run is working in or around %1. Stop it first.").arg(workspace->root()));

    Recorder recorder(invocation.engine, *routes, workspace->root());
    std::atomic_bool isWhole = true;
    QObject::connect(&recorder, &Recorder::failed, [&isWhole](const QString &problem) {
        isWhole = false;
        Console::complain(Tr::tr("The recording has stopped, but model calls still pass. %1").arg(problem));
    });
    const quint16 port = co_await recorder.start(command);
    Result<int> status = failure(Tr::tr("No port of this computer could be opened."));
    if (port != 0)
        status = co_await runInForeground(routes->commandFor(port, command), workspace->root(),
                                          routes->environmentFor(port, environment));
    QString reason = status ? QString() : status.error();
    if (status.value_or(0) != 0)
        reason = Tr::tr("The program ended with status %1.").arg(*status);
    co_await recorder.finish(reason);
    if (!status || isWhole)
        Console::complain(status ? closingWordsOf(recorder, command.first()) : reason);
    // A shell ends a loop only if its command has died of the interrupt.
    if (status == signalExitBase + SIGINT && std::signal(SIGINT, SIG_DFL) != SIG_ERR)
        std::ignore = std::raise(SIGINT);
    co_return static_cast<ExitStatus>(status.value_or(cannotStart));
}

Subcommand recordSubcommand()
{
    return {.name = "record",
            .operands = {"COMMAND..."},
            .summary = Tr::tr("Run another agent, and record its model calls and file changes."),
            .addOptions = addRecordArguments,
            .run = recordProgram};
}

} // namespace reins::cli
