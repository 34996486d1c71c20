#include "llm/responses/Responses.h"

#include "llm/responses/ResponseItems.h"
#include "util/Json.h"

namespace reins {

/// Adds an item with the provider's fields, after the reasoning that came before it.
static void appendResponsesItem(QByteArrayList &items, OrderedJson item, const QJsonObject &provider)
{
    QJsonObject fields = provider[nameOf(Api::Responses)].toObject();
    for (const QJsonValue reasoning : fields.take("reasoning").toArray())
        items.append(toJsonText(reasoning));
    for (auto field = fields.constBegin(); field != fields.constEnd(); ++field)
        item.add(field.key(), field.value());
    items.append(item.text());
}

/// Items with commas between them.
static QByteArray responsesItems(const Message &message)
{
    const QString content = message.content();
    if (message.role() == role::tool) {
        OrderedJson item;
        item.add("type", "function_call_output").add("call_id", message.answers()).add("output", content);
        return item.text();
    }
    if (message.role() != role::assistant)
        return OrderedJson().add("role", message.role()).add("content", content).text();

    QByteArrayList items;
    const QList<Section> calls = message.calls();
    if (!content.isEmpty() || calls.isEmpty()) {
        const QJsonObject part{{"type", "output_text"}, {"text", content}, {"annotations", QJsonArray()}};
        const Section first = message.sections().value(0);
        OrderedJson item;
        item.add("type", "message").add("role", message.role()).add("content", QJsonArray{part});
        appendResponsesItem(items, item, first.isCall() ? QJsonObject() : first.provider);
    }
    for (const Section &call : calls) {
        OrderedJson item;
        item.add("type", "function_call").add("call_id", call.callId);
        item.add("name", call.tool).add("arguments", call.text);
        appendResponsesItem(items, item, call.provider);
    }
    return items.join(',');
}

static void addResponsesTools(OrderedJson &json, const ChatRequest &request)
{
    QByteArrayList tools;
    for (const Tool &tool : request.tools) {
        OrderedJson function;
        function.add("type", "function").add("name", tool.name).add("description", tool.description);
        // Left unsaid, this API makes a schema strict, and with it every optional argument required.
        tools.append(function.addText("parameters", tool.parameters).add("strict", false).text());
    }
    json.addText("tools", '[' + tools.join(',') + ']');
    if (!request.mayCallTools)
        json.add("tool_choice", "none");
}

static QByteArray responsesTextFormat(const ChatRequest &request)
{
    if (request.dialect.json == JsonMode::Object)
        return R"({"type":"json_object"})";
    OrderedJson format;
    format.add("type", "json_schema").add("name", "reply").add("strict", true);
    return format.addText("schema", request.schema).text();
}

static QByteArray responsesBody(const ChatRequest &request)
{
    constexpr int leastOutputTokens = 16;
    const Dialect &dialect = request.dialect;
    QByteArrayList items;
    items.reserve(request.messages.size());
    for (const Message &message : request.messages)
        items.append(dialect.encryptedReasoning ? message.encoded(responsesItems)
                                                : message.withoutProviderFields().encoded(responsesItems));

    OrderedJson json;
    json.add("model", request.model).addText("input", '[' + items.join(',') + ']');
    if (!request.tools.isEmpty())
        addResponsesTools(json, request);
    if (request.temperature && dialect.temperature)
        json.add("temperature", *request.temperature);
    if (request.maxTokens > 0 && !dialect.maxTokensName.isEmpty())
        json.add(dialect.maxTokensName, std::max(request.maxTokens, leastOutputTokens));
    if (!request.schema.isEmpty() && dialect.json != JsonMode::None)
        json.addText("text", OrderedJson().addText("format", responsesTextFormat(request)).text());
    json.add("store", false);
    if (dialect.encryptedReasoning)
        json.add("include", QJsonArray{"reasoning.encrypted_content"});
    return json.add("stream", true).text();
}

const Protocol &responsesProtocol()
{
    static const Protocol protocol{
        "Responses", "/responses", responsesBody,
        []() -> std::unique_ptr<ChunkReader> { return std::make_unique<ResponseItems>(); }};
    return protocol;
}

} // namespace reins
