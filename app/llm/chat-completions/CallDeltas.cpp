#include "llm/chat-completions/CallDeltas.h"

#include "llm/Protocol.h"
#include "util/Json.h"

#include <QJsonDocument>

namespace reins::chat_completions {

/// Some servers send an object where the API has a string.
static QString argumentsOfDelta(const QJsonObject &delta)
{
    return toDisplayText(delta["function"]["arguments"]);
}

/// True when a delta cannot be more of this call. Some servers give every call the same index, or none.
static bool beginsAnotherCall(const QJsonObject &delta, const ToolCall &call)
{
    if (delta["function"]["name"].toString().isEmpty() || call.name.isEmpty())
        return false;
    const QString id = delta["id"].toString();
    const bool otherId = !id.isEmpty() && id != call.id;
    if (otherId && !delta.contains("index"))
        return true;
    return (otherId || argumentsOfDelta(delta).startsWith('{'))
           && QJsonDocument::fromJson(call.arguments.toUtf8()).isObject();
}

static void addCallDelta(ToolCall &call, const QJsonObject &delta)
{
    if (call.id.isEmpty())
        call.id = delta["id"].toString();
    if (call.name.isEmpty())
        call.name = delta["function"]["name"].toString();
    call.arguments += argumentsOfDelta(delta);

    static const QStringList usual{"index", "id", "type", "function"};
    QJsonObject fields = call.provider.value(nameOf(Api::Chat)).toObject();
    for (auto field = delta.begin(); field != delta.end(); ++field) {
        if (!usual.contains(field.key()) && !field->isNull())
            fields.insert(field.key(), field.value());
    }
    if (!fields.isEmpty())
        call.provider = {{nameOf(Api::Chat), fields}};
}

/// OpenRouter streams the text of one entry in many pieces, with its signature in the last.
static QJsonArray joinedDetails(const QList<QJsonObject> &pieces)
{
    QJsonArray details;
    for (qsizetype next = 0; next < pieces.size();) {
        const QJsonObject &first = pieces.at(next);
        const QString key = first["type"] == "reasoning.summary" ? QString("summary") : QString("text");
        const bool comesInPieces = first["type"] == "reasoning." + key;
        QJsonObject detail;
        QString text;
        do {
            const QJsonObject &piece = pieces.at(next++);
            text += piece[key].toString();
            for (auto field = piece.begin(); field != piece.end(); ++field) {
                if (!detail.contains(field.key()) || !toDisplayText(*field).isEmpty())
                    detail.insert(field.key(), field.value());
            }
        } while (comesInPieces && next < pieces.size() && pieces.at(next)["type"] == first["type"]
                 && pieces.at(next)["index"] == first["index"]
                 && detail.value("signature").toString().isEmpty());
        if (!text.isEmpty())
            detail.insert(key, text);
        details.append(detail);
    }
    return details;
}

qsizetype CallDeltas::placeOf(const QJsonObject &delta, const QList<ToolCall> &calls) const
{
    const QString id = delta["id"].toString();
    qsizetype place = calls.size() - 1;
    if (delta["index"].isDouble())
        place = m_places.value(delta["index"].toInt(), -1);
    else if (const auto same = std::ranges::find(calls, id, &ToolCall::id);
             !id.isEmpty() && same != calls.end())
        place = same - calls.begin();
    return place < 0 || beginsAnotherCall(delta, calls.at(place)) ? calls.size() : place;
}

void CallDeltas::read(const QJsonObject &choice, ChatReply &reply)
{
    const bool streamed = choice["delta"].isObject();
    const QJsonObject message = choice["delta"].toObject(choice["message"].toObject());
    QJsonArray deltas = message["tool_calls"].toArray();
    if (deltas.isEmpty() && !message["function_call"].toObject().isEmpty())
        deltas.append(QJsonObject{{"function", message["function_call"]}});
    for (const QJsonValue value : std::as_const(deltas)) {
        if (reply.calls.size() > ChunkReader::mostCalls)
            return;
        const QJsonObject delta = value.toObject();
        const qsizetype place = streamed ? placeOf(delta, reply.calls) : reply.calls.size();
        if (place == reply.calls.size())
            reply.calls.emplaceBack();
        m_places.insert(delta["index"].toInt(-1), place);
        addCallDelta(reply.calls[place], delta);
    }

    for (const QJsonValue piece : message["reasoning_details"].toArray())
        m_reasoningDetails.append(piece.toObject());
    m_reasoningContent += message["reasoning_content"].toString();
    m_extraContent = message["extra_content"].toObject(m_extraContent);
}

void CallDeltas::finish(ChatReply &reply) const
{
    reply.calls.removeAll(ToolCall());
    QJsonObject fields;
    if (!m_reasoningDetails.isEmpty())
        fields["reasoning_details"] = joinedDetails(m_reasoningDetails);
    if (!m_extraContent.isEmpty())
        fields["extra_content"] = m_extraContent;
    // A model that thinks between calls goes on from this, and needs it no more once it has answered.
    if (!m_reasoningContent.isEmpty() && !reply.calls.isEmpty())
        fields["reasoning_content"] = m_reasoningContent;
    if (!fields.isEmpty())
        reply.provider = {{nameOf(Api::Chat), fields}};
}

} // namespace reins::chat_completions
