#include "cli/ProgramConsent.h"

#include "cli/Terminal.h"
#include "engine/Engine.h"
#include "engine/program/ProgramPlan.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

void addConsentArgument(QCommandLineParser &parser)
{
    parser.addOption({"trust-command", Tr::tr("Run the command of an imported recording without asking.")});
}

Task<Result<>> obtainConsent(const Invocation &invocation, QString run)
{
    const Result<RunOptions> options = co_await invocation.engine.options(run);
    if (!options)
        co_return failure(options.error());
    const Result<> trusted = options->isProgram() ? checkTrusted(options->program) : Result<>();
    if (trusted)
        co_return Result<>();
    if (!invocation.parser.isSet("trust-command")) {
        if (!inputIsTerminal())
            co_return failure(trusted.error() + u'\n'
                              + Tr::tr("To run it in the sandbox, add --trust-command."));
        Console::complain(trusted.error());
        if (!co_await invocation.confirm(Tr::tr("Run it in the sandbox?")))
            co_return failure(Tr::tr("Nothing was run."));
    }
    co_return co_await invocation.engine.trustProgram(run);
}

} // namespace reins::cli
