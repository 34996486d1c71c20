#pragma once

#include "agent/RunStatus.h"
#include "cli/Console.h"
#include "util/Async.h"
#include "util/Result.h"

class QCommandLineParser;

namespace reins {
class Engine;
}

namespace reins::cli {

enum class ExitStatus : quint8 { Finished = 0, Failed = 1, BadUsage = 2, Paused = 3 };

/// What a subcommand works with. It outlives the subcommand's task.
struct Invocation
{
    const QCommandLineParser &parser;
    Engine &engine;
    Console console;

    /// The run that an operand names.
    [[nodiscard]] QFuture<Result<RunSummary>> findRun(qsizetype operand = 0) const;
    /// Asks the person at the terminal for a yes.
    [[nodiscard]] Task<bool> confirm(QString question) const;
    /// The same, but --yes or the lack of a terminal counts as a yes.
    [[nodiscard]] Task<bool> confirmAtTerminal(QString question) const;
    [[nodiscard]] ExitStatus refuse(const QString &message, ExitStatus status = ExitStatus::BadUsage) const
    {
        Console::complain(message);
        return status;
    }
};

/// To add one, write a file like subcommands/List.cpp, and name its function below and in Cli.cpp.
struct Subcommand
{
    QString name;
    /// What must follow the name, such as RUN. A last one that ends in dots stands for any number more.
    QStringList operands;
    /// An option whose further values may follow it, as in --delete 1 2 3. They arrive as operands.
    QString listOption;
    QString summary;
    /// --json and --help are added for all.
    void (*addOptions)(QCommandLineParser &parser) = nullptr;
    Task<ExitStatus> (*run)(const Invocation &invocation) = nullptr;
};

Subcommand runSubcommand();
Subcommand resumeSubcommand();
Subcommand forkSubcommand();
Subcommand changesSubcommand();
Subcommand rewindSubcommand();
Subcommand applySubcommand();
Subcommand recordSubcommand();
Subcommand replaySubcommand();
Subcommand compareSubcommand();
Subcommand exportSubcommand();
Subcommand importSubcommand();
Subcommand findSubcommand();
Subcommand renameSubcommand();
Subcommand deleteSubcommand();
Subcommand listSubcommand();
Subcommand showSubcommand();
Subcommand inspectSubcommand();
Subcommand trySubcommand();
Subcommand sourcesSubcommand();
Subcommand memoriesSubcommand();
Subcommand keysSubcommand();
Subcommand promptsSubcommand();
Subcommand tokensSubcommand();
Subcommand downloadSubcommand();
Subcommand trialSubcommand();
Subcommand trialsSubcommand();
Subcommand bisectSubcommand();
Subcommand doctorSubcommand();

} // namespace reins::cli
