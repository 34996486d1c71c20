#include "llm/responses/Responses.h"

#include "llm/WireFormat.h"
#include "llm/responses/Items.h"
#include "llm/responses/ResponseItems.h"
#include "util/Memo.h"
#include "util/Tr.h"

#include <QDateTime>
#include <QJsonDocument>

namespace reins::responses {

static void narrow(Dialect &dialect)
{
    if (!dialect.maxTokensName.isEmpty())
        dialect.maxTokensName = "max_output_tokens";
    dialect.stop = false;
    dialect.streamOptions = false;
}

/// Items with commas between them.
static QByteArray writeItems(const Message &message)
{
    return compactJson(itemsOf(message)).sliced(1).chopped(1);
}

static OrderedJson defineTool(const Tool &tool)
{
    // Left unsaid, this API makes a schema strict, and with it every optional argument required.
    return {{"type", "function"},
            {"name", tool.name},
            {"description", tool.description},
            {"parameters", parseOrderedJson(tool.parameters)},
            {"strict", false}};
}

static QByteArray writeTextFormat(const ChatRequest &request)
{
    if (request.dialect.json == JsonMode::Object)
        return compactJson({{"format", OrderedJson{{"type", "json_object"}}}});
    thread_local Memo<QByteArray, QByteArray> written;
    return written.get(request.schema, [&request] {
        return compactJson({{"format", OrderedJson{{"type", "json_schema"},
                                                   {"name", "reply"},
                                                   {"strict", true},
                                                   {"schema", parseOrderedJson(request.schema)}}}});
    });
}

static QByteArray writeItemsWithoutReasoning(const Message &message)
{
    return writeItems(message.withoutProviderFields());
}

static QByteArray writeRequest(const ChatRequest &request)
{
    constexpr int leastOutputTokens = 16;
    const Dialect &dialect = request.dialect;
    OrderedJson json{{"model", request.model}, {"input", nullptr}};
    QMap<std::string, WrittenJson> written{
        {"input", messageList(request.messages,
                              dialect.encryptedReasoning ? writeItems : writeItemsWithoutReasoning)}};
    if (!request.tools.isEmpty()) {
        json["tools"] = nullptr;
        written["tools"] = toolList(request.tools, defineTool);
        if (!request.mayCallTools)
            json["tool_choice"] = "none";
    }
    addParameters(json, request, leastOutputTokens);
    if (request.effort)
        json["reasoning"]["effort"] = nameOf(*request.effort);
    if (dialect.reasoningSummary && request.effort != Effort::None)
        json["reasoning"]["summary"] = "auto";
    if (!request.schema.isEmpty() && dialect.json != JsonMode::None) {
        json["text"] = nullptr;
        written["text"] = writeTextFormat(request);
    }
    if (const OrderedJson foreign = parseOrderedJson(request.foreignFields); foreign.is_object()) {
        json.update(foreign);
    } else {
        json["store"] = false;
        if (dialect.encryptedReasoning)
            json["include"] = QJsonArray{"reasoning.encrypted_content"};
        json["stream"] = dialect.streams;
    }
    return compactJson(json, written);
}

static Result<ChatRequest> readRequest(const QByteArray &body)
{
    Result<ChatRequest> request = readRequestOutline(body, Api::Responses, "input", {"max_output_tokens"});
    if (!request)
        return request;
    const QJsonValue input = QJsonDocument::fromJson(body)["input"];
    if (input.isString())
        request->messages.append(Message(role::user, {{"text", input.toString()}}));
    else if (!input.isArray())
        return failure(Tr::tr("The request's “input” is neither text nor a list."));
    for (const QJsonValue item : input.toArray())
        appendItem(request->messages, item.toObject());
    return request;
}

static OrderedJson outputOf(const ChatReply &reply)
{
    OrderedJson items = itemsOf(messageOf(reply));
    for (OrderedJson &item : items) {
        if (item["type"] == "message" && item["content"].is_string())
            item["content"] = outputText(reply.text);
        if (item.contains("id"))
            continue;
        item["id"] = newWireId(item["type"] == "message" ? QString("msg_") : QString("fc_"));
        item["status"] = "completed";
    }
    return items;
}

/// Clients build a reply from its events, so each item is announced, and its text is sent as a piece.
static QByteArray writeEvents(const OrderedJson &response)
{
    QByteArray events;
    int sequence = 0;
    const auto send = [&](const std::string &name, const OrderedJson &fields) {
        OrderedJson event{{"type", "response." + name}, {"sequence_number", sequence++}};
        event.update(fields);
        events +=
            "event: response." + QByteArray::fromStdString(name) + "\ndata: " + compactJson(event) + "\n\n";
    };
    OrderedJson begun = response;
    begun.update({{"status", "in_progress"}, {"output", OrderedJson::array()}, {"usage", nullptr}});
    send("created", {{"response", begun}});
    for (int index = 0; const OrderedJson &item : response["output"]) {
        const bool isText = item["type"] == "message";
        OrderedJson announced = item;
        if (isText)
            announced["content"] = OrderedJson::array();
        send("output_item.added", {{"output_index", index}, {"item", announced}});
        if (isText) {
            OrderedJson part = item["content"][0];
            const OrderedJson text = std::exchange(part["text"], "");
            send("content_part.added",
                 {{"item_id", item["id"]}, {"output_index", index}, {"content_index", 0}, {"part", part}});
            send("output_text.delta", {{"item_id", item["id"]},
                                       {"output_index", index},
                                       {"content_index", 0},
                                       {"delta", text},
                                       {"logprobs", OrderedJson::array()}});
        }
        send("output_item.done", {{"output_index", index++}, {"item", item}});
    }
    send(response["status"].get<std::string>(), {{"response", response}});
    return events;
}

static QByteArray writeReply(const ChatReply &reply, const ChatRequest &request)
{
    const OrderedJson usage{
        {"input_tokens", reply.usage.promptTokens},
        {"input_tokens_details", OrderedJson{{"cached_tokens", reply.usage.cachedTokens},
                                             {"cache_write_tokens", reply.usage.cacheWriteTokens}}},
        {"output_tokens", reply.usage.completionTokens},
        {"output_tokens_details", OrderedJson{{"reasoning_tokens", 0}}},
        {"total_tokens", reply.usage.total()}};
    OrderedJson response{{"id", newWireId("resp_")},
                         {"object", "response"},
                         {"created_at", QDateTime::currentSecsSinceEpoch()},
                         {"model", request.model},
                         {"status", "completed"},
                         {"output", outputOf(reply)},
                         {"parallel_tool_calls", true},
                         {"tool_choice", "auto"},
                         {"tools", OrderedJson::array()},
                         {"usage", usage}};
    if (reply.finish != Finish::Stop) {
        response["status"] = "incomplete";
        response["incomplete_details"]["reason"] =
            reply.finish == Finish::Filtered ? QString("content_filter") : QString("max_output_tokens");
    }
    return isStreamed(request) ? writeEvents(response) : compactJson(response);
}

Protocol protocol()
{
    return {.api = Api::Responses,
            .title = "Responses",
            .path = "/responses",
            .narrow = narrow,
            .writeRequest = writeRequest,
            .makeReader = []() -> std::unique_ptr<ChunkReader> { return std::make_unique<ResponseItems>(); },
            .readRequest = readRequest,
            .writeReply = writeReply};
}

} // namespace reins::responses
