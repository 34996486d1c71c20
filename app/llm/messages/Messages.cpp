#include "llm/messages/Messages.h"

#include "llm/WireFormat.h"
#include "llm/messages/BlockReader.h"
#include "llm/messages/Blocks.h"
#include "util/Memo.h"
#include "util/Tr.h"

#include <QJsonDocument>

namespace reins::messages {

static void narrow(Dialect &dialect)
{
    dialect.maxTokensName = "max_tokens";
    dialect.streamOptions = false;
    if (dialect.json == JsonMode::Object)
        dialect.json = JsonMode::None;
}

static QByteArray writeContent(const Message &message)
{
    return compactJson(contentOf(message));
}

/// Blocks with commas between them.
static QByteArray writeBlocks(const Message &message)
{
    return compactJson(blocksOf(message)).sliced(1).chopped(1);
}

static QByteArray writeMarkedBlocks(const Message &message)
{
    OrderedJson blocks = blocksOf(message);
    markForCache(blocks);
    return compactJson(blocks).sliced(1).chopped(1);
}

/// The content of the messages from `first` up to `end`, as one. Empty if they have none.
static QByteArray writeTurn(const ChatRequest &request, qsizetype first, qsizetype end,
                            const QList<qsizetype> &marked)
{
    QByteArrayList blocks;
    for (qsizetype place = first; place < end; ++place) {
        const Message &message = request.messages.at(place);
        blocks.append(marked.contains(place) ? writeMarkedBlocks(message) : message.encoded(writeBlocks));
    }
    blocks.removeAll(QByteArray());
    if (blocks.isEmpty())
        return {};
    // Another program's request keeps its strings.
    return end == first + 1 && !request.foreignFields.isEmpty()
               ? request.messages.at(first).encoded(writeContent)
               : QByteArray('[' + blocks.join(',') + ']');
}

/// Only some models take a system message after the start, and results are the user's.
static QString roleOnWire(const ChatRequest &request, qsizetype place)
{
    const QString &role = request.messages.at(place).role();
    return role == role::tool || (role == role::system && request.foreignFields.isEmpty()) ? role::user
                                                                                           : role;
}

static QByteArrayList writeMessages(const ChatRequest &request, qsizetype start,
                                    const QList<qsizetype> &marked)
{
    const QList<Message> &messages = request.messages;
    QByteArrayList turns;
    for (qsizetype first = start, end = start; first < messages.size(); first = end) {
        const QString role = roleOnWire(request, first);
        // The results of a reply's calls must come in one message.
        do {
            ++end;
        } while (end < messages.size() && roleOnWire(request, end) == role
                 && (request.foreignFields.isEmpty() || messages.at(end - 1).role() == role::tool));
        const QByteArray content = writeTurn(request, first, end, marked);
        if (content.isEmpty())
            continue;
        // Every turn is written at every step, so Reins's own do without a JSON object.
        if (request.foreignFields.isEmpty() && (role == role::user || role == role::assistant)) {
            turns.append(R"({"role":")" + role.toLatin1() + R"(","content":)" + content + '}');
            continue;
        }
        OrderedJson turn{{"role", role}, {"content", nullptr}};
        if (const Message &last = messages.at(end - 1);
            !request.foreignFields.isEmpty() && last.role() != role::tool)
            addFields(turn, fieldsOf(last, Api::Messages));
        turns.append(compactJson(turn, {{"content", content}}));
    }
    return turns;
}

static OrderedJson defineTool(const Tool &tool)
{
    return {{"name", tool.name},
            {"description", tool.description},
            {"input_schema", parseOrderedJson(tool.parameters)}};
}

/// The server refuses limits on lengths. Reins checks a reply itself anyway.
static void removeLimits(OrderedJson &schema)
{
    for (const char *limit : {"maxItems", "maxLength"}) {
        if (memberOf(schema, limit).is_number())
            schema.erase(limit);
    }
    for (OrderedJson &member : schema) {
        if (member.is_structured())
            removeLimits(member);
    }
}

static OrderedJson formatOf(const QByteArray &schemaText)
{
    thread_local Memo<QByteArray, OrderedJson> written;
    return written.get(schemaText, [&schemaText] {
        OrderedJson schema = parseOrderedJson(schemaText);
        removeLimits(schema);
        return OrderedJson{{"type", "json_schema"}, {"schema", schema}};
    });
}

static void addEffort(OrderedJson &json, const ChatRequest &request)
{
    constexpr int leastBudget = 1024;
    const int budget =
        std::max(leastBudget, std::min(request.dialect.reasoningRoom, request.tokenLimit() * 3 / 4));
    if (request.effort == Effort::None) {
        json["thinking"]["type"] = "disabled";
    } else if (request.effort && request.dialect.effortForm == EffortForm::Budget) {
        if (json["max_tokens"] > budget)
            json["thinking"] = {{"type", "enabled"}, {"budget_tokens", budget}};
    } else if (request.effort) {
        json["thinking"] = {{"type", "adaptive"}, {"display", "summarized"}};
        json["output_config"]["effort"] = nameOf(*request.effort);
    }
}

static QByteArray writeRequest(const ChatRequest &request)
{
    // This API takes no request without a limit.
    constexpr int usualLimit = 8192;
    const Dialect &dialect = request.dialect;
    const QList<qsizetype> marked = placesToCache(request);
    const bool hasSystem = !request.messages.isEmpty() && request.messages.first().role() == role::system;
    OrderedJson json{{"model", request.model}, {"max_tokens", usualLimit}};
    const QByteArray system = hasSystem ? writeTurn(request, 0, 1, marked) : QByteArray();
    QMap<std::string, WrittenJson> written{{"system", system},
                                           {"messages", writeMessages(request, hasSystem ? 1 : 0, marked)}};
    if (!system.isEmpty())
        json["system"] = nullptr;
    json["messages"] = nullptr;
    if (!request.tools.isEmpty()) {
        json["tools"] = nullptr;
        written["tools"] = toolList(request.tools, defineTool);
        if (!request.mayCallTools)
            json["tool_choice"]["type"] = "none";
    }
    addParameters(json, request);
    addEffort(json, request);
    if (!request.stop.isEmpty() && dialect.stop)
        json["stop_sequences"] = QJsonArray::fromStringList(request.stop);
    if (!request.schema.isEmpty() && dialect.json == JsonMode::Schema)
        json["output_config"]["format"] = formatOf(request.schema);
    if (const OrderedJson foreign = parseOrderedJson(request.foreignFields); foreign.is_object())
        json.update(foreign);
    else
        json["stream"] = dialect.streams;
    return compactJson(json, written);
}

static Result<ChatRequest> readRequest(const QByteArray &body)
{
    Result<ChatRequest> request = readRequestOutline(body, Api::Messages, "messages", {"max_tokens"});
    if (!request)
        return request;
    const QJsonDocument json = QJsonDocument::fromJson(body);
    if (!json["messages"].isArray())
        return failure(Tr::tr("The request's “messages” is not a list."));
    if (const QJsonValue system = json["system"];
        !system.toString().isEmpty() || !system.toArray().isEmpty()) {
        OrderedJson others = parseOrderedJson(request->foreignFields);
        others.erase("system");
        request->foreignFields = compactJson(others);
        appendMessage(request->messages, {{"role", role::system}, {"content", system}});
    }
    for (const QJsonValue message : json["messages"].toArray())
        appendMessage(request->messages, message.toObject());
    return request;
}

static QString stopReasonOf(const ChatReply &reply)
{
    if (reply.finish == Finish::Filtered)
        return "refusal";
    if (reply.finish != Finish::Stop)
        return "max_tokens";
    return reply.calls.isEmpty() ? QString("end_turn") : QString("tool_use");
}

/// Empties a block as its first event has it, and gives the pieces that fill it again.
static OrderedJson takeDeltas(OrderedJson &block)
{
    OrderedJson deltas = OrderedJson::array();
    for (const std::string field : {"text", "thinking", "signature"}) {
        if (block.contains(field))
            deltas.push_back({{"type", field + "_delta"}, {field, std::exchange(block[field], "")}});
    }
    if (block.contains("input"))
        deltas.push_back({{"type", "input_json_delta"},
                          {"partial_json", std::exchange(block["input"], OrderedJson::object()).dump()}});
    return deltas;
}

static QByteArray writeEvents(OrderedJson message)
{
    QByteArray events;
    const auto send = [&events](const std::string &type, const OrderedJson &fields) {
        OrderedJson event{{"type", type}};
        event.update(fields);
        events += "event: " + QByteArray::fromStdString(type) + "\ndata: " + compactJson(event) + "\n\n";
    };
    OrderedJson blocks = std::exchange(message["content"], OrderedJson::array());
    const OrderedJson stop{{"stop_reason", std::exchange(message["stop_reason"], nullptr)},
                           {"stop_sequence", nullptr}};
    const OrderedJson usage{{"output_tokens", std::exchange(message["usage"]["output_tokens"], 0)}};
    send("message_start", {{"message", message}});
    for (int index = 0; OrderedJson & block : blocks) {
        const OrderedJson deltas = takeDeltas(block);
        send("content_block_start", {{"index", index}, {"content_block", block}});
        for (const OrderedJson &delta : deltas)
            send("content_block_delta", {{"index", index}, {"delta", delta}});
        send("content_block_stop", {{"index", index++}});
    }
    send("message_delta", {{"delta", stop}, {"usage", usage}});
    send("message_stop", OrderedJson::object());
    return events;
}

static QByteArray writeReply(const ChatReply &reply, const ChatRequest &request)
{
    const Usage &used = reply.usage;
    const OrderedJson message{
        {"id", newWireId("msg_")},
        {"type", "message"},
        {"role", "assistant"},
        {"model", request.model},
        {"content", blocksOf(messageOf(reply))},
        {"stop_reason", stopReasonOf(reply)},
        {"stop_sequence", nullptr},
        {"usage", OrderedJson{{"input_tokens", used.promptTokens - used.cachedTokens - used.cacheWriteTokens},
                              {"cache_read_input_tokens", used.cachedTokens},
                              {"cache_creation_input_tokens", used.cacheWriteTokens},
                              {"output_tokens", used.completionTokens}}}};
    return isStreamed(request) ? writeEvents(message) : compactJson(message);
}

Protocol protocol()
{
    return {.api = Api::Messages,
            .title = "Messages",
            .path = "/messages",
            .headers = {{"anthropic-version", "2023-06-01"}, {"x-api-key", "{key}"}},
            .narrow = narrow,
            .writeRequest = writeRequest,
            .makeReader = makeBlockReader,
            .readRequest = readRequest,
            .writeReply = writeReply};
}

} // namespace reins::messages
