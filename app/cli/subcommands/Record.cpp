#include "cli/Subcommand.h"
#include "config/RecordArguments.h"
#include "engine/Engine.h"
#include "engine/program/ProgramPlan.h"
#include "util/Tr.h"
#include "workspace/AfterFork.h"

#include <QCommandLineParser>

#include <csignal>

namespace reins::cli {

static Task<ExitStatus> recordProgram(const Invocation &invocation)
{
    constexpr int cannotStart = 127;
    Engine &engine = invocation.engine;
    const Result<RunOptions> options =
        recordingOptionsOf(invocation.parser, invocation.parser.positionalArguments());
    if (!options)
        co_return invocation.refuse(options.error());

    QObject owner;
    Completion<EndEvent> ended;
    bool isWhole = true;
    QString lastWarning;
    QObject::connect(
        &engine, &Engine::recordingFailed, &owner, [&isWhole](const QString &, const QString &problem) {
            isWhole = false;
            Console::complain(
                Tr::tr("The recording has stopped, but model calls still pass. %1").arg(problem));
        });
    QObject::connect(&engine, &Engine::recorded, &owner, [&](const Event &event) {
        if (const Note *warning = event.asNote(Note::Kind::Warning))
            lastWarning = warning->text;
        else if (const auto *end = event.as<EndEvent>())
            ended.complete(*end);
    });
    const Result<QString> run = co_await engine.record(*options, ProgramPlace::Terminal, false);
    if (!run)
        co_return invocation.refuse(run.error());
    const EndEvent end = co_await ended.future();

    if (!end.exitCode)
        Console::complain(end.reason);
    else if (isWhole && end.steps == 0)
        Console::complain(lastWarning);
    else if (isWhole)
        Console::complain(Tr::tr("Model calls recorded: %1. To read them: reins-cli show %2")
                              .arg(end.steps)
                              .arg(run->left(8)));
    // A shell ends a loop only if its command has died of the interrupt.
    if (end.exitCode == signalExitBase + SIGINT && std::signal(SIGINT, SIG_DFL) != SIG_ERR)
        std::ignore = std::raise(SIGINT);
    co_return static_cast<ExitStatus>(end.exitCode.value_or(cannotStart));
}

Subcommand recordSubcommand()
{
    return {.name = "record",
            .operands = {"COMMAND..."},
            .summary = Tr::tr("Run another agent, and record its model calls and file changes."),
            .addOptions = [](QCommandLineParser &parser) { addRecordArguments(parser, false); },
            .run = recordProgram};
}

} // namespace reins::cli
