#include "properties/Properties.h"

#include "agent/Arguments.h"
#include "archive/ImportedFiles.h"
#include "archive/RunFile.h"
#include "chat/LenientJson.h"
#include "engine/state/RunState.h"
#include "journal/BodyChain.h"
#include "journal/StoredRequest.h"
#include "llm/ReplyReader.h"
#include "recorder/CallReading.h"
#include "recorder/Conversations.h"
#include "recorder/Playback.h"
#include "strategies/graph/PlanCheck.h"
#include "strategies/graph/PlanText.h"
#include "strategies/react/Reply.h"
#include "util/Json.h"
#include "util/JsonWriter.h"

#include <QDir>
#include <QJsonDocument>
#include <QTemporaryFile>

#include <algorithm>

namespace reins::test {

namespace {

const QList<CommandSpec> &sampleCommands()
{
    using enum ArgumentSpec::Type;
    static const QList<CommandSpec> commands{
        {.name = "search",
         .arguments = {{"query"}, {"limit", Integer, false}},
         .generates = {{"hits", List}}},
        {.name = "if", .arguments = {{"condition"}}, .generates = {{"result", Boolean}}},
        {.name = "list_files", .generates = {{"files", List}}, .readsWorkspace = true},
        {.name = "write_to_file",
         .arguments = {{"filename", Path}, {"text"}},
         .otherNames = {"write_file"},
         .changesWorkspace = true}};
    return commands;
}

Verdict refusal(const QString &message)
{
    return message.trimmed().isEmpty() ? Verdict(failure("A refusal gives no cause.")) : Verdict(false);
}

struct ReadStream
{
    QList<SseEvent> events;
    ReplyReader::State state = ReplyReader::State::Reading;
    QByteArray reply;

    bool operator==(const ReadStream &) const = default;
};

ReadStream readInPieces(Api api, const QByteArray &input, qsizetype length)
{
    ReadStream read;
    SseParser parser;
    ReplyReader reader(protocolOf(api), {react::stopSequence});
    for (qsizetype start = 0; start < input.size(); start += length) {
        read.events += parser.feed(input.mid(start, length));
        reader.feed(input.mid(start, length));
    }
    read.events += parser.finish();
    reader.finish();
    read.state = reader.state();
    read.reply = toJsonText(toJsonValue(reader.reply()));
    return read;
}

Verdict checkEvents(const QByteArray &input)
{
    bool done = false;
    for (const Api api : {Api::Chat, Api::Responses}) {
        const ReadStream whole = readInPieces(api, input, input.size());
        if (readInPieces(api, input, 1) != whole
            || readInPieces(api, input, 2 + (input.size() % 61)) != whole)
            return failure("A stream reads differently when it is split.");
        if (!QJsonDocument::fromJson(whole.reply).isObject())
            return failure("A reply could not be read back from the journal.");
        done = done || whole.state == ReplyReader::State::Done;
    }
    return done;
}

Verdict checkJson(const QByteArray &input)
{
    const QString reply = QString::fromUtf8(input);
    const QStringView text = withoutReasoning(reply);
    const QList<QJsonObject> shown = findPartialJson(text);
    const Result<FoundJson> found = findJson(text, Finish::Stop);
    if (const auto cutOff = findJson(text, Finish::Length);
        cutOff && (!found || cutOff->objects != found->objects))
        return failure("A reply that was cut off yields what a finished one does not.");
    if (!found)
        return refusal(found.error());
    if (shown != found->objects)
        return failure("What is shown while streaming is not what is acted on.");
    for (const QJsonObject &object : found->objects) {
        const QByteArray strict = toJsonText(object);
        const Result<FoundJson> again = findJson(QString::fromUtf8(strict), Finish::Length);
        if (!again || again->objects.size() != 1 || toJsonText(again->objects.first()) != strict)
            return failure("An object changes when it is written as strict JSON and read again.");
        if (strict.size() > 2 && findJson(QString::fromUtf8(strict.chopped(1)), Finish::Length))
            return failure("An object that was cut off is taken.");
    }
    return !found->objects.isEmpty();
}

Verdict checkReact(const QByteArray &input)
{
    const QString text = QString::fromUtf8(input);
    const react::PartialMove shown = react::readPartialMove(text);
    if (shown.action.contains('\n'))
        return failure("An action is shown on several lines.");
    const auto move = react::readMove({.text = text}, sampleCommands());
    if (const auto cutOff = react::readMove({.text = text, .finish = Finish::Length}, sampleCommands());
        cutOff && (!move || cutOff->call != move->call || cutOff->answer != move->answer))
        return failure("A reply that was cut off yields what a finished one does not.");
    if (!move)
        return refusal(move.error());
    if (move->call.has_value() == !move->answer.isEmpty())
        return failure("A move is not either an action or an answer.");
    if (move->payload.isEmpty() || !text.contains(move->payload))
        return failure("The history is given words that the model did not write.");
    const CommandSpec *tool = move->call ? findCommand(sampleCommands(), move->call->name) : nullptr;
    if (tool && checkArguments(*tool, move->call->args) != move->call->args)
        return failure("A tool is called with arguments that it does not take.");
    return true;
}

bool canRunToItsEnd(const graph::Plan &plan, QList<int> finished)
{
    QList<graph::Node> waiting = plan.nodes;
    const auto runs = [&](const graph::Node &node) {
        const bool ready = std::ranges::all_of(plan.edges, [&](const graph::Edge &edge) {
            return edge.to != node.id || finished.contains(edge.from);
        });
        if (ready)
            finished.append(node.id);
        return ready;
    };
    while (waiting.removeIf(runs) > 0) {
    }
    return waiting.isEmpty();
}

Verdict checkPlans(const QByteArray &input)
{
    const graph::NodeData finished{{90, {{"output", "old"}, {"count", 3}}}};
    const QString text = QString::fromUtf8(input);
    const QJsonObject proposed = findJson(text, Finish::Stop).value_or(FoundJson()).objects.value(0);
    const auto plan =
        graph::checkPlan(graph::readPlanJson(text).value_or(proposed), sampleCommands(), finished);
    if (!plan)
        return refusal(plan.error());
    if (!canRunToItsEnd(*plan, finished.keys()))
        return failure("A plan is taken in which a node would wait for ever.");
    const Result<QJsonObject> typed = graph::readPlanJson(graph::planJson(plan->written()));
    const auto again = graph::checkPlan(typed.value_or(QJsonObject()), sampleCommands(), finished);
    if (!again || toJsonText(again->toJson()) != toJsonText(plan->toJson()))
        return failure("A plan changes when it passes through the editor.");
    if (toJsonText(graph::Plan::fromJson(plan->toJson()).toJson()) != toJsonText(plan->toJson()))
        return failure("A plan changes when it passes through the journal.");
    return true;
}

Result<ExportBundle> readExport(const QByteArray &bytes)
{
    QTemporaryFile file;
    if (!file.open() || file.write(bytes) != bytes.size() || !file.flush())
        qFatal("Cannot write a temporary file.");
    return readRunFile(file.fileName());
}

/// As the inspector and a comparison do, each in its own way.
bool readsRequestsAlike(const StoredRun &run)
{
    QHash<qint64, QJsonObject> details;
    for (const StoredEvent &event : run.events)
        details.insert(event.seq, event.detail.object());
    const auto storedForm = [&details](qint64 seq) { return details.value(seq); };
    MessageReader messages(storedForm);
    return std::ranges::all_of(run.events, [&](const StoredEvent &event) {
        return !event.isRequest()
               || toJsonValue(readStoredRequest(event.seq, storedForm).messages)
                      == toJsonValue(messages.of(event.seq));
    });
}

Verdict checkImports(const QByteArray &input)
{
    Result<ExportBundle> bundle = readExport(input);
    if (!bundle)
        return refusal(bundle.error());
    const Result<QByteArray> written = writeRunFile(*bundle);
    if (const Result<ExportBundle> again = readExport(written.value_or(QByteArray()));
        !again || writeRunFile(*again) != written)
        return failure("A run changes when it is exported and imported again.");
    if (!readsRequestsAlike(bundle->run))
        return failure("A request has two readings.");
    if (const Result<QStringList> confined = confineFiles(*bundle); !confined)
        return refusal(confined.error());
    for (const StoredChange &change : std::as_const(bundle->run.changes)) {
        if (!QDir::cleanPath("/workspace/" + change.path).startsWith("/workspace/")
            || (change.state.mode & ~0777) != 0)
            return failure("A file leaves the workspace, or has a special mode.");
    }
    // A resume begins with this, which must cope with whatever was let in.
    RunState record;
    for (const Event &event : bundle->run.decodedEvents())
        record.apply(event);
    return true;
}

Verdict checkRequests(const QByteArray &input)
{
    BodyChain chain;
    QList<QJsonObject> stored{{}};
    for (const QByteArray &body : QByteArrayList{input, input.mid(input.size() / 3) + input, input}) {
        stored.append(QJsonDocument::fromJson(toJsonText(chain.store(body, stored.size()))).object());
        if (readStoredBody(stored.size() - 1, [&stored](qint64 seq) { return stored.at(seq); }) != body)
            return failure("A body does not come back as it was stored.");
    }
    bool taken = false;
    for (const Protocol &protocol : protocols()) {
        const Result<ChatRequest> request = protocol.readRequest(input);
        if (!request && request.error().isEmpty())
            return refusal({});
        if (!request)
            continue;
        taken = true;
        Conversations conversations;
        conversations.add(labelledAndCounted(*request, {}));
        if (const Conversations::Turn again = conversations.add(*request);
            again.conversation != 1 || !again.message.isEmpty())
            return failure("A request that is sent again counts as news.");
        const Fingerprint fingerprint(*request, input);
        if (!Playback({{.request = fingerprint}}).take(fingerprint)
            || steadyTextOf(*request, input).isEmpty())
            return failure("A request does not match itself.");
    }
    return taken;
}

} // namespace

QMap<QString, ParserCheck> parserChecks()
{
    return {{"events", checkEvents}, {"json", checkJson},       {"react", checkReact},
            {"plans", checkPlans},   {"imports", checkImports}, {"requests", checkRequests}};
}

} // namespace reins::test
