#include "cli/EventPrinter.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

/// `resume --message` records its message first, but prints it after the `run` event.
static QList<Event> inPrintedOrder(QList<Event> events)
{
    for (qsizetype i = events.size() - 1; i > 0; --i) {
        if (events[i].is<RunEvent>() && events[i - 1].is<MessageEvent>())
            events.swapItemsAt(i, i - 1);
    }
    return events;
}

static Task<ExitStatus> showRun(const Invocation &invocation)
{
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
    const Result<QList<Event>> events = co_await invocation.engine.events(run->id);
    if (!events)
        co_return invocation.refuse(events.error(), ExitStatus::Failed);
    EventPrinter printer(invocation.console.json());
    for (const Event &event : inPrintedOrder(*events))
        printer.show(event);
    co_return ExitStatus::Finished;
}

Subcommand showSubcommand()
{
    return {.name = "show",
            .operands = {"RUN"},
            .summary = Tr::tr("Print what a run has done. The start of its id is enough."),
            .addOptions = addDataFolderArgument,
            .run = showRun};
}

} // namespace reins::cli
