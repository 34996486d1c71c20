#include "support/ToolScript.h"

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
        const QJsonObject piece{{"index", index++}, {"id", call.id}, {"function", function}};
        const QJsonObject choice{{"delta", QJsonObject{{"tool_calls", QJsonArray{piece}}}}};
        response.chunks.insert(response.chunks.size() - 2,
                               "data: " + toJsonText(QJsonObject{{"choices", QJsonArray{choice}}}) + "\n\n");
    }
    return response;
}

HttpResponse responsesStreamOf(const QString &text, const QList<ToolCall> &calls)
{
    HttpResponse response{.contentType = "text/event-stream"};
    const auto send = [&response](const QByteArray &kind, const QString &key, const QJsonValue &value) {
        const QByteArray type = "response." + kind;
        const QJsonObject event{{"type", QString::fromLatin1(type)}, {key, value}};
        response.chunks.append("event: " + type + "\ndata: " + toJsonText(event) + "\n\n");
    };
    send(
        "output_item.done", "item",
        QJsonObject{
            {"type", "reasoning"}, {"id", "rs"}, {"summary", QJsonArray()}, {"encrypted_content", "sealed"}});
    if (!text.isEmpty()) {
        const QJsonObject part{{"type", "output_text"}, {"text", text}};
        send("output_text.delta", "delta", text);
        send("output_item.done", "item",
             QJsonObject{{"type", "message"}, {"id", "msg"}, {"content", QJsonArray{part}}});
    }
    for (const ToolCall &call : calls) {
        send("output_item.done", "item",
             QJsonObject{{"type", "function_call"},
                         {"call_id", call.id},
                         {"name", call.name},
                         {"arguments", call.arguments}});
    }
    send("completed", "response", QJsonObject{{"status", "completed"}});
    return response;
}

HttpResponse replyTo(const HttpRequest &request, const QString &text, const QList<ToolCall> &calls)
{
    return request.target.endsWith("/responses") ? responsesStreamOf(text, calls)
                                                 : streamOfCalls(calls, text);
}

QJsonArray historyOf(const HttpRequest &request)
{
    const QJsonObject json = request.json();
    return json["messages"].toArray(json["input"].toArray());
}

/// Empty for what is not a result.
static QString idAnsweredBy(const QJsonValue &entry)
{
    return entry["type"] == "function_call_output" ? entry["call_id"].toString()
                                                   : entry["tool_call_id"].toString();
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
        if (answered.isEmpty() && entry["type"] != "function_call" && !open.isEmpty())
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
