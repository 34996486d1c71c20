#include "engine/replay/Replay.h"
#include "cli/ProgramConsent.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static OrderedJson replayJson(const QString &run, const ReplayReport &report)
{
    OrderedJson json{{"type", "replay"},
                     {"run", run},
                     {"same", !report.difference},
                     {"steps", report.steps},
                     {"requests", report.requests}};
    if (const std::optional<ReplayDifference> &difference = report.difference) {
        json.update({{"step", difference->step}, {"effect", difference->effect.text()}});
        json.update({{"reason", difference->summary}, {"diff", difference->diff}});
    }
    return json;
}

static Task<ExitStatus> replayRecording(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
    if (const Result<> agreed = co_await obtainConsent(invocation, run->id); !agreed)
        co_return invocation.refuse(agreed.error());
    const Result<RunOptions> own = co_await engine.options(run->id);
    const Result<RunOptions> options = own ? applyRunArguments(invocation.parser, *own) : own;
    if (!options)
        co_return invocation.refuse(options.error());
    const Result<ReplayReport> report = co_await replayRun(engine, run->id, *options);
    if (!report)
        co_return invocation.refuse(report.error());

    if (invocation.console.json())
        Console::printJson(replayJson(run->id, *report));
    else
        Console::print(report->difference
                           ? QString(report->verdict() + '\n' + report->difference->diff).trimmed()
                           : report->verdict());
    co_return report->difference ? ExitStatus::Failed : ExitStatus::Finished;
}

Subcommand replaySubcommand()
{
    return {.name = "replay",
            .operands = {"RUN"},
            .summary =
                Tr::tr("Check today's prompts or program against a run, offline; exit 1 where they differ."),
            .addOptions =
                [](QCommandLineParser &parser) {
                    addConsentArgument(parser);
                    addRunArguments(parser);
                },
            .run = replayRecording};
}

} // namespace reins::cli
