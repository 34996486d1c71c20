#include "cli/RequestChoice.h"

#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

void addRequestOption(QCommandLineParser &parser)
{
    parser.addOption({"request", Tr::tr("The request's number, as inspect lists it, or \"last\"."), "N"});
    addDataFolderArgument(parser);
}

Task<Result<RunRequests>> readRequests(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return failure(run.error());
    const Result<RunOptions> options = co_await engine.options(run->id);
    const Result<QList<Event>> events = co_await engine.events(run->id);
    if (!options || !events)
        co_return failure(options ? events.error() : options.error());
    RequestIndex index;
    for (const Event &event : *events)
        index.add(event);
    RunRequests found{.run = run->id, .options = *options, .rows = index.rows()};
    if (!invocation.parser.isSet("request"))
        co_return found;

    const QString given = invocation.parser.value("request");
    const qsizetype number = given == "last" ? found.rows.size() : given.toInt();
    if (number < 1 || number > found.rows.size())
        co_return failure(Tr::tr("There is no request \"%1\": the run has %2.")
                              .arg(given, QString::number(found.rows.size())));
    const RequestRow row = found.rows.at(number - 1);
    const Result<ChatRequest> request = co_await engine.request(run->id, row.sentSeq());
    if (!request)
        co_return failure(request.error());
    found.chosen = row;
    found.request = asSent(*request, row.reply);
    co_return found;
}

} // namespace reins::cli
