#include "engine/replay/Replay.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static QByteArray replayJson(const QString &run, const ReplayReport &report)
{
    OrderedJson json;
    json.add("type", "replay").add("run", run).add("same", !report.difference);
    json.add("steps", report.steps).add("requests", report.requests);
    if (const std::optional<ReplayDifference> &difference = report.difference) {
        json.add("step", difference->step).add("effect", difference->effect.text());
        json.add("reason", difference->summary).add("diff", difference->diff);
    }
    return json.text();
}

static Task<ExitStatus> replayRecording(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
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
            .summary = Tr::tr("Check today's prompts against a run's, offline; exit 1 where they differ."),
            .addOptions = addRunArguments,
            .run = replayRecording};
}

} // namespace reins::cli
