#include "support/ToolScript.h"

#include "llm/WireFormat.h"
#include "util/Json.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace reins::test {

ToolCall callOf(const QString &id, const QString &name, const QJsonObject &args)
{
    return {id, name, QString::fromUtf8(toJsonText(args))};
}

HttpResponse streamOfCalls(const QList<ToolCall> &calls, const QString &text)
{
    HttpResponse response = streamOf(text, calls.isEmpty() ? QString("stop") : QString("tool_calls"));
    for (int index = 0; const ToolCall &call : calls) {
        const QJsonObject function{{"name", call.name}, {"arguments", call.arguments}};
        const QJsonObject piece{
            {"index", index++}, {"id", call.id}, {"type", "function"}, {"function", function}};
        const QJsonObject choice{{"delta", QJsonObject{{"tool_calls", QJsonArray{piece}}}}};
        response.chunks.insert(response.chunks.size() - 2, chunkOf(choice));
    }
    return response;
}

const Protocol &protocolFor(const HttpRequest &request)
{
    const auto isIt = [&request](const Protocol &api) { return request.target.endsWith(api.path.toUtf8()); };
    // Reins may ask for the list of models too.
    const auto found = std::ranges::find_if(protocols(), isIt);
    return found == protocols().end() ? protocols().first() : *found;
}

HttpResponse streamIn(Api api, const ChatReply &reply)
{
    return {.contentType = "text/event-stream",
            .chunks = {protocolOf(api).writeReply(reply, {.model = "m"})}};
}

HttpResponse responsesStreamOf(const QString &text, const QList<ToolCall> &calls)
{
    const QJsonObject sealed{
        {"type", "reasoning"}, {"id", "rs"}, {"summary", QJsonArray()}, {"encrypted_content", "sealed"}};
    ChatReply reply{.text = text, .calls = calls};
    (text.isEmpty() && !calls.isEmpty() ? reply.calls.first().provider : reply.provider) = providerOf(
        Api::Responses, {{"reasoning", QJsonArray{sealed}}, {"id", "msg"}, {"status", "completed"}});
    return streamIn(Api::Responses, reply);
}

HttpResponse messagesStreamOf(const QString &text, const QList<ToolCall> &calls, const QString &signature)
{
    const QJsonObject thinking{{"type", "thinking"}, {"thinking", "Let me see."}, {"signature", signature}};
    return streamIn(Api::Messages,
                    {.text = text,
                     .calls = calls,
                     .provider = providerOf(Api::Messages, {{"thinking", QJsonArray{thinking}}})});
}

HttpResponse replyTo(const HttpRequest &request, const QString &text, const QList<ToolCall> &calls)
{
    const Api api = protocolFor(request).api;
    if (api == Api::Messages)
        return messagesStreamOf(text, calls);
    return api == Api::Responses ? responsesStreamOf(text, calls) : streamOfCalls(calls, text);
}

QJsonArray historyOf(const HttpRequest &request)
{
    const QJsonObject json = request.json();
    if (!request.target.endsWith("/messages"))
        return json["messages"].toArray(json["input"].toArray());
    QJsonArray blocks = json["system"].toArray();
    for (const QJsonValue message : json["messages"].toArray()) {
        for (const QJsonValue block : message["content"].toArray())
            blocks.append(block);
    }
    return blocks;
}

/// Empty for what is not a result.
static QString idAnsweredBy(const QJsonValue &entry)
{
    return entry["type"] == "function_call_output"
               ? entry["call_id"].toString()
               : entry["tool_call_id"].toString(entry["tool_use_id"].toString());
}

QString resultOf(const HttpRequest &request, const QString &id)
{
    for (const QJsonValue entry : historyOf(request)) {
        if (idAnsweredBy(entry) == id)
            return entry["content"].toString(entry["output"].toString());
    }
    return {};
}

static QList<ToolCall> callsMadeBy(const QJsonValue &entry)
{
    QList<ToolCall> calls;
    if (entry["type"] == "function_call")
        calls.append({entry["call_id"].toString(), entry["name"].toString(), entry["arguments"].toString()});
    if (entry["type"] == "tool_use")
        calls.append({entry["id"].toString(), entry["name"].toString(), toDisplayText(entry["input"])});
    for (const QJsonValue call : entry["tool_calls"].toArray()) {
        calls.append({call["id"].toString(), call["function"]["name"].toString(),
                      call["function"]["arguments"].toString()});
    }
    return calls;
}

static QString pairingFaultIn(const QJsonArray &history)
{
    static const QRegularExpression plainName("^[A-Za-z0-9_-]{1,64}$");
    QStringList open;
    for (const QJsonValue entry : history) {
        const QString answered = idAnsweredBy(entry);
        if (!answered.isEmpty() && !open.removeOne(answered))
            return "No call for the result " + answered;
        if (answered.isEmpty() && entry["type"] != "function_call" && entry["type"] != "tool_use"
            && !open.isEmpty())
            break;
        for (const ToolCall &call : callsMadeBy(entry)) {
            if (open.contains(call.id) || !call.name.contains(plainName)
                || !QJsonDocument::fromJson(call.arguments.toUtf8()).isObject())
                return "A bad call: " + call.id + ' ' + call.name + ' ' + call.arguments;
            open.append(call.id);
        }
    }
    return open.isEmpty() ? QString() : "No result for the call " + open.first();
}

QString pairingFault(const QList<HttpRequest> &requests)
{
    for (const HttpRequest &request : requests) {
        if (QString fault = pairingFaultIn(historyOf(request)); !fault.isEmpty())
            return fault;
    }
    return {};
}

} // namespace reins::test
