#include "llm/chat-completions/ChatCompletions.h"

#include "chat/Picture.h"
#include "llm/WireFormat.h"
#include "llm/chat-completions/ChoiceReader.h"
#include "util/Json.h"
#include "util/Memo.h"
#include "util/Tr.h"

#include <QDateTime>
#include <QJsonDocument>

namespace reins::chat_completions {

static QString takePicture(QJsonObject &item)
{
    QJsonObject picture = item.value("image_url").toObject();
    const QString url = picture.take("url").toString();
    item["image_url"] = picture;
    return url;
}

static void putPicture(QJsonObject &item, const QString &url)
{
    QJsonObject picture = item.value("image_url").toObject();
    picture["url"] = url;
    item["type"] = "image_url";
    item["image_url"] = picture;
}

constexpr ContentFormat contentFormat{Api::Chat, takePicture, putPicture};

static OrderedJson callJson(const ToolCall &call)
{
    OrderedJson json{{"id", call.id},
                     {"type", "function"},
                     {"function", OrderedJson{{"name", call.name}, {"arguments", call.arguments}}}};
    addFields(json, fieldsOf(call.provider, Api::Chat));
    return json;
}

static QByteArray writeMessage(const Message &message)
{
    const QList<Section> calls = message.calls();
    OrderedJson json{{"role", message.role()}};
    if (message.role() == role::tool)
        json["tool_call_id"] = message.answers();
    if (const std::optional<QJsonArray> list = contentList(message, contentFormat, "text"))
        json["content"] = *list;
    else if (const QString content = message.content(); !content.isEmpty() || calls.isEmpty())
        json["content"] = content;
    else
        json["content"] = nullptr;
    for (const Section &section : calls)
        json["tool_calls"].push_back(
            callJson({section.callId(), section.call()->tool, section.text, section.provider}));
    addFields(json, fieldsOf(message, Api::Chat));
    return compactJson(json);
}

/// In this API a result holds only text, so its pictures follow the last result, as the user's.
static QList<Message> withPicturesAfterResults(const QList<Message> &messages)
{
    QList<Message> moved;
    QList<Section> pictures;
    for (qsizetype place = 0; place < messages.size(); ++place) {
        const Message &message = messages.at(place);
        if (message.role() == role::tool && countPictures({message}) > 0) {
            QList<Section> rest = message.sections();
            std::ranges::copy_if(rest, std::back_inserter(pictures), &Section::picture);
            rest.removeIf(std::mem_fn(&Section::picture));
            moved.append(Message(role::tool, rest));
        } else {
            appendMerged(moved, message);
        }
        if (!pictures.isEmpty()
            && (place + 1 == messages.size() || messages.at(place + 1).role() != role::tool)) {
            pictures.prepend({.text = "These pictures belong to the results above."});
            moved.append(Message(role::user, std::exchange(pictures, {})));
        }
    }
    return moved;
}

static QByteArray withCacheMark(const QByteArray &message)
{
    OrderedJson json = parseOrderedJson(message);
    if (!json.contains("content"))
        return message;
    markForCache(json["content"]);
    return compactJson(json);
}

static WrittenJson writeMessages(ChatRequest request)
{
    if (request.foreignFields.isEmpty() && countPictures(request.messages) > 0)
        request.messages = withPicturesAfterResults(request.messages);
    const QList<qsizetype> marked = placesToCache(request);
    if (marked.isEmpty() && request.dialect.userAfterTool)
        return messageList(request.messages, writeMessage);
    QByteArrayList written;
    written.reserve(request.messages.size());
    bool afterTool = false;
    for (qsizetype place = 0; const Message &message : std::as_const(request.messages)) {
        if (!request.dialect.userAfterTool) {
            if (afterTool && message.role() == role::user)
                written.append(R"({"role":"assistant","content":"..."})");
            afterTool = message.role() == role::tool;
        }
        written.append(message.encoded(writeMessage));
        if (marked.contains(place++))
            written.last() = withCacheMark(written.last());
    }
    return written;
}

static OrderedJson defineTool(const Tool &tool)
{
    return {{"type", "function"},
            {"function", OrderedJson{{"name", tool.name},
                                     {"description", tool.description},
                                     {"parameters", parseOrderedJson(tool.parameters)}}}};
}

static QByteArray writeResponseFormat(const ChatRequest &request)
{
    if (request.dialect.json == JsonMode::Object)
        return compactJson({{"type", "json_object"}});
    thread_local Memo<QByteArray, QByteArray> written;
    return written.get(request.schema, [&request] {
        return compactJson({{"type", "json_schema"},
                            {"json_schema", OrderedJson{{"name", "reply"},
                                                        {"strict", true},
                                                        {"schema", parseOrderedJson(request.schema)}}}});
    });
}

static QByteArray writeRequest(const ChatRequest &request)
{
    const Dialect &dialect = request.dialect;
    OrderedJson json{{"model", request.model}, {"messages", nullptr}};
    QMap<std::string, WrittenJson> written{{"messages", writeMessages(request)}};
    if (!request.tools.isEmpty()) {
        json["tools"] = nullptr;
        written["tools"] = toolList(request.tools, defineTool);
        if (!request.mayCallTools)
            json["tool_choice"] = "none";
    }
    if (!request.tools.isEmpty() && !dialect.reasonsWithTools)
        json["reasoning_effort"] = "none";
    else if (request.effort && dialect.effortForm == EffortForm::Object)
        json["reasoning"]["effort"] = nameOf(*request.effort);
    else if (request.effort)
        json["reasoning_effort"] = nameOf(*request.effort);
    addParameters(json, request);
    if (!request.stop.isEmpty() && dialect.stop)
        json["stop"] = QJsonArray::fromStringList(request.stop);
    if (!request.schema.isEmpty() && dialect.json != JsonMode::None) {
        json["response_format"] = nullptr;
        written["response_format"] = writeResponseFormat(request);
    }
    if (const OrderedJson foreign = parseOrderedJson(request.foreignFields); foreign.is_object()) {
        json.update(foreign);
    } else if (dialect.streams) {
        json["stream"] = true;
        if (dialect.streamOptions)
            json["stream_options"]["include_usage"] = true;
    }
    return compactJson(json, written);
}

static bool callsAFunction(const QJsonValue &call)
{
    return call["function"].isObject();
}

static Section readCall(QJsonObject fields)
{
    const QJsonValue function = fields.take("function");
    const CallPart call{fields.take("id").toString(), function["name"].toString()};
    fields.remove("type");
    return {.label = "call",
            .text = toDisplayText(function["arguments"]),
            .part = call,
            .provider = providerOf(Api::Chat, fields)};
}

static Message readMessage(QJsonObject fields)
{
    const QString role = fields.take("role").toString();
    const Part words = role == role::tool ? ResultPart{fields.take("tool_call_id").toString()} : Part();
    const QJsonValue content = fields.take("content");
    // Calls of another kind stay among the fields, and those beside them too, so that they keep their order.
    QList<Section> calls;
    const QJsonArray listed = fields.value("tool_calls").toArray();
    if (!listed.isEmpty() && std::all_of(listed.begin(), listed.end(), callsAFunction)) {
        fields.remove("tool_calls");
        for (const QJsonValue call : listed)
            calls.append(readCall(call.toObject()));
    }
    return {role, readContent(content, contentFormat, words, fields) + calls};
}

static Result<ChatRequest> readRequest(const QByteArray &body)
{
    Result<ChatRequest> request =
        readRequestOutline(body, Api::Chat, "messages", {"max_tokens", "max_completion_tokens"});
    if (!request)
        return request;
    const QJsonValue messages = QJsonDocument::fromJson(body)["messages"];
    if (!messages.isArray())
        return failure(Tr::tr("The request's “messages” is not a list."));
    for (const QJsonValue message : messages.toArray())
        request->messages.append(readMessage(message.toObject()));
    return request;
}

static QString finishReasonOf(const ChatReply &reply)
{
    if (reply.finish == Finish::Filtered)
        return "content_filter";
    if (reply.finish != Finish::Stop)
        return "length";
    return reply.calls.isEmpty() ? QString("stop") : QString("tool_calls");
}

static QByteArray writeReply(const ChatReply &reply, const ChatRequest &request)
{
    const bool streamed = isStreamed(request);
    OrderedJson message{{"role", "assistant"}, {"content", reply.text}};
    if (!reply.reasoning.isEmpty())
        message["reasoning_content"] = reply.reasoning;
    for (qsizetype index = 0; index < reply.calls.size(); ++index) {
        OrderedJson call = callJson(reply.calls.at(index));
        if (streamed)
            call["index"] = index;
        message["tool_calls"].push_back(call);
    }
    addFields(message, fieldsOf(reply.provider, Api::Chat));

    const OrderedJson choice{{"index", 0},
                             {streamed ? QString("delta") : QString("message"), message},
                             {"finish_reason", finishReasonOf(reply)}};
    const OrderedJson usage{
        {"prompt_tokens", reply.usage.promptTokens},
        {"completion_tokens", reply.usage.completionTokens},
        {"total_tokens", reply.usage.total()},
        {"prompt_tokens_details", OrderedJson{{"cached_tokens", reply.usage.cachedTokens},
                                              {"cache_write_tokens", reply.usage.cacheWriteTokens}}}};
    const QByteArray body =
        compactJson({{"id", newWireId("chatcmpl-")},
                     {"object", streamed ? QString("chat.completion.chunk") : QString("chat.completion")},
                     {"created", QDateTime::currentSecsSinceEpoch()},
                     {"model", request.model},
                     {"choices", OrderedJson::array({choice})},
                     {"usage", usage}});
    return streamed ? QByteArray("data: " + body + "\n\ndata: [DONE]\n\n") : body;
}

Protocol protocol()
{
    return {.api = Api::Chat,
            .title = "Chat Completions",
            .path = "/chat/completions",
            .writeRequest = writeRequest,
            .makeReader = makeChoiceReader,
            .readRequest = readRequest,
            .writeReply = writeReply};
}

} // namespace reins::chat_completions
