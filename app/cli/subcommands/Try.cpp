#include "cli/EventText.h"
#include "cli/PromptEditor.h"
#include "cli/RequestChoice.h"
#include "cli/RunSecrets.h"
#include "cli/StopSignals.h"
#include "engine/requests/TryAgain.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static void addTryArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"times", Tr::tr("How often to ask each model. Default: 1."), "N"},
        {"model", Tr::tr("A model of the run's server. May repeat. Default: the request's."), "NAME"},
        {"edit", Tr::tr("Change the request in $EDITOR first.")},
    });
    addRequestOption(parser);
}

static void printTry(const Console &console, qsizetype number, const QString &model,
                     const Result<ReplyEvent> &tried)
{
    if (console.json()) {
        OrderedJson json{{"try", number}, {"model", model}};
        if (tried)
            json["reply"] = Event(*tried).toJson();
        else
            json["error"] = tried.error();
        Console::printJson(json);
        return;
    }
    Console::print('\n'
                   + Tr::tr("Try %1  %2  %3")
                         .arg(QString::number(number), model, tried ? replyFigures(*tried) : QString()));
    Console::print(tried ? replyRow(Tr::tr("Reply"), tried->reply)
                         : labelledRow(Tr::tr("Failed"), tried.error()));
}

static Task<ExitStatus> tryRequestAgain(const Invocation &invocation)
{
    const QCommandLineParser &parser = invocation.parser;
    QStringList models = parser.values("model");
    models.removeDuplicates();
    const int times = parser.isSet("times") ? parser.value("times").toInt() : 1;
    if (times < 1 || times * std::max<qsizetype>(models.size(), 1) > mostTriesAtOnce)
        co_return invocation.refuse(
            Tr::tr("--times takes a whole number from 1, and at most %1 calls go at once.")
                .arg(mostTriesAtOnce));
    if (models.contains(QString()))
        co_return invocation.refuse(Tr::tr("--model takes a name."));
    const Result<RunRequests> found = co_await readRequests(invocation);
    if (!found)
        co_return invocation.refuse(found.error());
    if (!found->chosen)
        co_return invocation.refuse(Tr::tr("--request N is missing. reins-cli inspect lists the requests."));
    const Secrets secrets = co_await secretsFor(invocation, found->options);

    std::stop_source stop;
    const StopSignals stopSignals([&stop] { stop.request_stop(); });
    Result<ChatRequest> request = found->request;
    if (parser.isSet("edit"))
        request = co_await editRequest(found->request, stop.get_token());
    if (!request)
        co_return invocation.refuse(request.error());
    if (models.isEmpty())
        models = {found->options.localModel.isEmpty() ? request->model : found->options.model};
    // The engine fits the request to another model, so it must know which one it was written for.
    request->model = found->request.model;

    QList<QFuture<Result<ReplyEvent>>> tries;
    for (qsizetype i = 0; i < models.size() * times; ++i)
        tries.append(invocation.engine.tryRequest(found->options, secrets, *request, models.at(i / times),
                                                  stop.get_token()));
    if (const std::optional<ReplyEvent> &reply = found->chosen->reply; reply && !invocation.console.json())
        Console::print(Tr::tr("In the run  %1  %2").arg(request->model, replyFigures(*reply)) + '\n'
                       + replyRow(Tr::tr("Reply"), reply->reply));
    ExitStatus status = ExitStatus::Finished;
    for (qsizetype i = 0; i < tries.size(); ++i) {
        const Result<ReplyEvent> tried = co_await tries[i];
        printTry(invocation.console, i + 1, models.at(i / times), tried);
        if (!tried)
            status = ExitStatus::Failed;
    }
    co_return status;
}

Subcommand trySubcommand()
{
    return {.name = "try",
            .operands = {"RUN"},
            .summary =
                Tr::tr("Send a past request again, edited or to other models. The run is not changed."),
            .addOptions = addTryArguments,
            .run = tryRequestAgain};
}

} // namespace reins::cli
