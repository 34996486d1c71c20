#include "journal/StoredRequest.h"

#include "util/Json.h"

namespace reins {

JsonWriter RequestChain::store(const ChatRequest &request, qint64 seq, bool apart)
{
    Previous &previous = m_previous[{request.purpose, apart}];
    const qsizetype shared = sharedLength(previous.messages, request.messages);

    JsonWriter json;
    json.add("purpose", request.purpose);
    json.add("model", request.model);
    json.add("max_tokens", request.maxTokens);
    json.add("messages", request.messages.sliced(shared));
    if (shared > 0) {
        // The earliest possible parent keeps a chain no longer than the request, however long the run.
        json.add("parent", previous.origins.at(shared - 1));
        json.add("shared", shared);
    }
    json.add("temperature", request.temperature);
    json.add("effort", request.effort);
    json.addIfSet("stop", request.stop);
    json.addIfSet("dialect", request.dialect);
    if (request.schema != previous.schema) {
        json.add("schema", QString::fromUtf8(request.schema));
        previous.schema = request.schema;
        previous.schemaOrigin = seq;
    } else if (!request.schema.isEmpty()) {
        json.add("schema_from", previous.schemaOrigin);
    }
    if (!request.tools.isEmpty() && request.tools == m_tools) {
        json.add("tools_from", m_toolsOrigin);
    } else if (!request.tools.isEmpty()) {
        json.add("tools", request.tools);
        m_tools = request.tools;
        m_toolsOrigin = seq;
    }
    if (!request.mayCallTools)
        json.add("may_call_tools", false);
    json.addIfSet("foreign_fields", QString::fromUtf8(request.foreignFields));

    previous.messages = request.messages;
    previous.origins.resize(shared);
    previous.origins.resize(request.messages.size(), seq);
    return json;
}

ChatRequest readStoredRequest(qint64 seq, const std::function<QJsonObject(qint64)> &storedForm)
{
    QJsonObject json = storedForm(seq);
    const QJsonObject schemaHolder =
        json.contains("schema_from") ? storedForm(json.value("schema_from").toInteger()) : json;
    const QJsonObject toolsHolder =
        json.contains("tools_from") ? storedForm(json.value("tools_from").toInteger()) : json;
    ChatRequest request{.purpose = json.value("purpose").toString(),
                        .messages = fromJsonArray<Message>(json.value("messages")),
                        .model = json.value("model").toString(),
                        .maxTokens = json.value("max_tokens").toInt(),
                        .schema = schemaHolder["schema"].toString().toUtf8(),
                        .stop = toStringList(json.value("stop")),
                        .dialect = Dialect::fromJson(json.value("dialect").toObject()),
                        .tools = fromJsonArray<Tool>(toolsHolder["tools"]),
                        .mayCallTools = json.value("may_call_tools").toBool(true),
                        .foreignFields = json.value("foreign_fields").toString().toUtf8(),
                        .effort = enumNamed<Effort>(json.value("effort").toString())};
    if (json.contains("temperature"))
        request.temperature = json.value("temperature").toDouble();

    for (int missing = json.value("shared").toInt(); missing > 0;) {
        json = storedForm(json.value("parent").toInteger());
        const int inherited = std::min(json.value("shared").toInt(), missing - 1);
        const QList<Message> own = fromJsonArray<Message>(json.value("messages")).mid(0, missing - inherited);
        for (auto message = own.crbegin(); message != own.crend(); ++message)
            request.messages.prepend(*message);
        missing = inherited;
    }
    return request;
}

MessageReader::MessageReader(std::function<QJsonObject(qint64)> storedForm)
    : m_storedForm(std::move(storedForm))
{
}

QList<Message> MessageReader::of(qint64 seq)
{
    const QJsonObject stored = m_storedForm(seq);
    QList<Message> messages;
    if (const int shared = stored["shared"].toInt(); shared > 0) {
        const qint64 parent = stored["parent"].toInteger();
        if (!m_recent.contains(parent))
            m_recent.insert(parent, new QList<Message>(readStoredRequest(parent, m_storedForm).messages));
        messages = m_recent.object(parent)->mid(0, shared);
    }
    messages += fromJsonArray<Message>(stored["messages"]);
    m_recent.insert(seq, new QList<Message>(messages));
    return messages;
}

} // namespace reins
