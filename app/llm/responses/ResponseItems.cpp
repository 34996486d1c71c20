#include "llm/responses/ResponseItems.h"

#include "llm/WireFormat.h"
#include "llm/responses/Items.h"
#include "util/Json.h"

namespace reins::responses {

static QString textOfParts(const QJsonValue &parts, const QString &between = {})
{
    QStringList texts;
    for (const QJsonValue part : parts.toArray())
        texts.append(part["text"].toString(part["refusal"].toString()));
    return texts.join(between);
}

static void startParagraph(QString &text)
{
    if (!text.isEmpty())
        text += "\n\n";
}

/// The server wants reasoning back together with the item that followed it, which it knows by its id.
static QJsonObject fieldsToReplay(const QJsonObject &item, const QJsonArray &reasoning)
{
    QJsonObject fields;
    if (!reasoning.isEmpty()) {
        fields["reasoning"] = reasoning;
        for (const QStringView key : {QStringView(u"id"), QStringView(u"status")})
            fields.insert(key, item[key]);
    }
    for (const QStringView key : {QStringView(u"phase"), QStringView(u"namespace")}) {
        if (item[key].isString())
            fields.insert(key, item[key]);
    }
    return fields.isEmpty() ? fields : QJsonObject{{nameOf(Api::Responses), fields}};
}

static ToolCall callOfItem(const QJsonObject &item)
{
    return {item["call_id"].toString(), item["name"].toString(), toDisplayText(item["arguments"])};
}

/// Everything that the items of a response say.
static ChatReply replyOfItems(const QJsonArray &items)
{
    ChatReply reply;
    QJsonArray reasoning;
    for (const QJsonValue value : items) {
        const QJsonObject item = value.toObject();
        if (item["type"] == "reasoning") {
            startParagraph(reply.reasoning);
            reply.reasoning += textOfParts(item["summary"], "\n\n") + textOfParts(item["content"]);
            // Nothing is stored on the server, so an item that is only an id cannot be sent back.
            if (item["encrypted_content"].isString() || !item["content"].toArray().isEmpty())
                reasoning.append(item);
            continue;
        }
        const QJsonObject provider = fieldsToReplay(item, std::exchange(reasoning, {}));
        if (item["type"] == "function_call") {
            reply.calls.append(callOfItem(item));
            reply.calls.last().provider = provider;
        } else if (const std::optional<ToolCall> call = otherCallOf(item)) {
            reply.calls.append(*call);
        } else if (item["type"] == "message") {
            if (reply.text.isEmpty())
                reply.provider = provider;
            startParagraph(reply.text);
            reply.text += textOfParts(item["content"]);
            if (item["content"][0]["type"] == "refusal")
                reply.finish = Finish::Filtered;
        }
    }
    return reply;
}

std::optional<QJsonValue> ResponseItems::errorIn(const QJsonObject &chunk) const
{
    return chunk["type"] == "response.failed" ? std::optional(chunk["response"]) : std::nullopt;
}

ChunkReader::Progress ResponseItems::read(const QJsonObject &chunk, ChatReply &reply, const AddText &addText)
{
    const bool isOurs = chunk["type"].toString().startsWith("response.") || chunk["output"].isArray();
    if (isOurs && !addText(readEvent(chunk, reply)))
        reply.finish = Finish::Stop;
    return m_ended ? Progress::Done : Progress::More;
}

QString ResponseItems::readEvent(const QJsonObject &chunk, ChatReply &reply)
{
    const QString type = chunk["type"].toString().section('.', 1);
    const QJsonObject item = chunk["item"].toObject();
    QString delta = chunk["delta"].toString();
    if (type.isEmpty())
        return readEnd(chunk, reply);
    if (type == "completed" || type == "incomplete")
        return readEnd(chunk["response"].toObject(), reply);
    if (type == "output_text.delta" || type == "refusal.delta") {
        m_textStreamed = true;
        return delta;
    }
    if (type == "output_item.added" && item["type"] == "message" && m_textStreamed)
        return "\n\n";

    if (type == "output_item.done")
        m_done.append(item);
    else if (type == "reasoning_summary_part.added")
        startParagraph(reply.reasoning);
    else if (type == "reasoning_summary_text.delta" || type == "reasoning_text.delta")
        reply.reasoning += delta;
    // These two only show a call as it arrives. What runs is read from the finished item.
    else if (type == "output_item.added" && item["type"] == "function_call")
        reply.calls.append(callOfItem(item));
    else if (type == "function_call_arguments.delta" && !reply.calls.isEmpty())
        reply.calls.last().arguments += delta;
    return {};
}

QString ResponseItems::readEnd(const QJsonObject &response, ChatReply &reply)
{
    m_ended = true;
    // Some servers list the items again at the end, and some only there.
    const QJsonArray listed = response["output"].toArray();
    const ChatReply whole = replyOfItems(listed.size() > m_done.size() ? listed : m_done);
    reply.calls = whole.calls;
    reply.provider = whole.provider;
    reply.finish = whole.finish;
    if (reply.reasoning.isEmpty())
        reply.reasoning = whole.reasoning;
    if (response["status"] == "incomplete") {
        const bool filtered = response["incomplete_details"]["reason"] == "content_filter";
        reply.finish = filtered ? Finish::Filtered : Finish::Length;
    }

    readOpenAiUsage(response["usage"], "input_tokens", "output_tokens", reply);
    return m_textStreamed ? QString() : whole.text;
}

} // namespace reins::responses
