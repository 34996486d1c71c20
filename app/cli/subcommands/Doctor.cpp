#include "cli/RunSecrets.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "doctor/Checks.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

namespace reins::cli {

static void printFinding(const Console &console, const doctor::Check &check, const doctor::Finding &finding)
{
    if (!console.json()) {
        Console::print(finding.stateText().leftJustified(9) + check.title.leftJustified(14)
                       + finding.text.simplified());
        return;
    }
    const QStringList states{"ok", "warning", "problem"};
    Console::printJson(QJsonObject{{"type", "check"},
                                   {"name", check.name},
                                   {"status", states.at(static_cast<int>(finding.state))},
                                   {"text", finding.text}});
}

static Task<ExitStatus> runChecks(const Invocation &invocation)
{
    const Result<RunOptions> options =
        applyRunArguments(invocation.parser, loadDefaults(invocation.engine.dataFolder()));
    if (!options)
        co_return invocation.refuse(options.error());
    const Secrets secrets = co_await secretsFor(invocation, *options);
    const doctor::Setup setup{.engine = &invocation.engine, .options = *options, .secrets = secrets};

    // All start at once, so that their time-outs do not add up.
    const QList<doctor::Check> checks = doctor::checks();
    std::vector<Task<doctor::Finding>> running;
    running.reserve(checks.size());
    for (const doctor::Check &check : checks)
        running.push_back(check.run(setup));
    ExitStatus status = ExitStatus::Finished;
    for (qsizetype i = 0; i < checks.size(); ++i) {
        const doctor::Finding finding = co_await running.at(i);
        printFinding(invocation.console, checks.at(i), finding);
        if (finding.state == doctor::Finding::State::Problem)
            status = ExitStatus::Failed;
    }
    co_return status;
}

Subcommand doctorSubcommand()
{
    return {.name = "doctor",
            .summary = Tr::tr("Check the model, sandbox, Python, keychain and search."),
            .addOptions = addRunArguments,
            .run = runChecks};
}

} // namespace reins::cli
