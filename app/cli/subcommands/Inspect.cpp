#include "agent/Origins.h"
#include "cli/EventText.h"
#include "cli/RequestChoice.h"
#include "engine/Engine.h"
#include "engine/requests/RecordedBody.h"
#include "engine/requests/RequestDiff.h"
#include "llm/CurlLine.h"
#include "llm/Protocol.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static void addInspectArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"diff",
         Tr::tr("Print how the request differs from the previous one of its purpose, or from the proposed "
                "form."),
         "previous|proposed"},
        {"body", Tr::tr("Print the request as the JSON that was sent.")},
        {"curl", Tr::tr("Print a curl line that sends it again, with the key as a variable.")},
    });
    addRequestOption(parser);
}

static OrderedJson requestRowJson(const RequestRow &row, const OrderedJson &more)
{
    OrderedJson json{
        {"step", row.step}, {"purpose", row.purpose}, {"tokens", row.tokens}, {"edited", row.editedSeq > 0}};
    if (row.reply)
        json["reply"] = Event(*row.reply, row.effect).toJson();
    if (row.editedReply)
        json["edited_reply"] = Event(*row.editedReply, row.effect).toJson();
    json.update(more);
    return json;
}

static QString requestRowText(const RequestRow &row)
{
    return Tr::tr("step %1  %2%3  %4")
        .arg(QString::number(row.step), row.purpose, row.editedSeq > 0 ? Tr::tr(", edited") : QString(),
             row.reply ? replyFigures(*row.reply) : Tr::tr("no reply"));
}

static void listRequests(const Console &console, const QList<RequestRow> &rows)
{
    if (rows.isEmpty())
        console.tell(Tr::tr("This run has made no request."));
    for (qsizetype number = 1; const RequestRow &row : rows) {
        if (console.json())
            Console::printJson(requestRowJson(row, {{"request", number}}));
        else
            Console::print(QString::number(number).rightJustified(4) + "  " + requestRowText(row));
        ++number;
    }
}

static void explainRequest(const Console &console, const RequestRow &row, const ChatRequest &request)
{
    const QList<OriginText> origins = originsOf(request.messages);
    QStringList lines{requestRowText(row)};
    QJsonArray sections;
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections()) {
            const OriginText &origin = origins.at(sections.size());
            sections.append(QJsonObject{{"role", message.role()},
                                        {"label", section.label},
                                        {"tokens", section.tokens + section.hiddenTokens},
                                        {"origin", origin.origin},
                                        {"left_out", origin.leftOut},
                                        {"text", section.text}});
            lines << QString()
                  << Tr::tr("%1: %2 (%3 tokens)")
                         .arg(message.role(), section.label,
                              QString::number(section.tokens + section.hiddenTokens))
                  << labelledRow(Tr::tr("From"), origin.origin);
            if (!origin.leftOut.isEmpty())
                lines.append(labelledRow(Tr::tr("Left out"), origin.leftOut));
            lines.append(labelledRow(section.isCall() ? section.call()->tool : Tr::tr("Text"), section.text));
        }
    }
    QJsonArray tools;
    for (const OriginText &origin : originsOf(request.tools)) {
        const Tool &tool = request.tools.at(tools.size());
        tools.append(QJsonObject{{"name", tool.name},
                                 {"tokens", tool.tokens},
                                 {"origin", origin.origin},
                                 {"description", tool.description}});
        lines << QString()
              << Tr::tr("tool on offer: %1 (%2 tokens)").arg(tool.name, QString::number(tool.tokens))
              << labelledRow(Tr::tr("From"), origin.origin) << labelledRow(Tr::tr("Text"), tool.description);
    }
    if (row.reply)
        lines << QString() << replyRow(Tr::tr("Reply"), row.reply->reply);
    if (row.editedReply)
        lines.append(replyRow(Tr::tr("As edited"), row.editedReply->reply));
    if (console.json())
        Console::printJson(
            requestRowJson(row, {{"model", request.model}, {"sections", sections}, {"tools", tools}}));
    else
        Console::print(lines.join('\n'));
}

static void printNamedText(const Console &console, const QString &name, const QString &text)
{
    if (console.json())
        Console::printJson({{name.toStdString(), text}});
    else
        Console::print(text);
}

static Task<ExitStatus> printRequestDiff(const Invocation &invocation, QString run, RequestRow row,
                                         ChatRequest request)
{
    const QString against = invocation.parser.value("diff");
    if (against != "previous" && against != "proposed")
        co_return invocation.refuse(Tr::tr("--diff takes previous or proposed, not \"%1\".").arg(against));
    const qint64 seq = against == "previous" ? row.previousSeq : row.proposedSeq;
    if (seq == 0)
        co_return invocation.refuse(Tr::tr("This is the run's first request for “%1”.").arg(row.purpose));
    const Result<ChatRequest> base = co_await invocation.engine.request(run, seq);
    if (!base)
        co_return invocation.refuse(base.error(), ExitStatus::Failed);
    const QString diff = requestDiff(*base, request);
    printNamedText(invocation.console, "diff",
                   diff.isEmpty() && !invocation.console.json() ? Tr::tr("The two are the same.") : diff);
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> inspectRun(const Invocation &invocation)
{
    const QCommandLineParser &parser = invocation.parser;
    const auto forms = std::ranges::count(
        std::array{parser.isSet("diff"), parser.isSet("body"), parser.isSet("curl")}, true);
    if (forms > 1 || (forms == 1 && !parser.isSet("request")))
        co_return invocation.refuse(
            Tr::tr("Give one of --diff, --body and --curl, together with --request N."));
    const Result<RunRequests> found = co_await readRequests(invocation);
    if (!found)
        co_return invocation.refuse(found.error());

    if (!found->chosen) {
        listRequests(invocation.console, found->rows);
    } else if (parser.isSet("diff")) {
        co_return co_await printRequestDiff(invocation, found->run, *found->chosen, found->request);
    } else if (parser.isSet("body")) {
        const Result<QByteArray> recorded =
            co_await recordedBody(invocation.engine, found->run, found->chosen->sentSeq());
        Console::print(
            QString::fromUtf8(recorded && !recorded->isEmpty() ? *recorded : requestBody(found->request)));
    } else if (parser.isSet("curl")) {
        const Result<QString> line = curlLine(found->options.endpoint({}), found->request);
        if (!line)
            co_return invocation.refuse(line.error());
        printNamedText(invocation.console, "curl", *line);
    } else {
        explainRequest(invocation.console, *found->chosen, found->request);
    }
    co_return ExitStatus::Finished;
}

Subcommand inspectSubcommand()
{
    return {.name = "inspect",
            .operands = {"RUN"},
            .summary = Tr::tr("List a run's requests, or explain one."),
            .addOptions = addInspectArguments,
            .run = inspectRun};
}

} // namespace reins::cli
