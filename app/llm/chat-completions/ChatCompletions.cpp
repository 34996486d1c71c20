#include "llm/chat-completions/ChatCompletions.h"

#include "llm/chat-completions/ChoiceReader.h"
#include "util/Json.h"
#include "util/Memo.h"

namespace reins {

static void addChatFields(OrderedJson &json, const QJsonObject &provider)
{
    const QJsonObject fields = provider[nameOf(Api::Chat)].toObject();
    for (auto field = fields.begin(); field != fields.end(); ++field)
        json.add(field.key(), field.value());
}

static QByteArray chatToolCall(const Section &call)
{
    OrderedJson json;
    json.add("id", call.callId).add("type", "function");
    json.addText("function", OrderedJson().add("name", call.tool).add("arguments", call.text).text());
    addChatFields(json, call.provider);
    return json.text();
}

static QByteArray chatMessage(const Message &message)
{
    QByteArrayList calls;
    QJsonObject provider;
    for (const Section &section : message.sections()) {
        if (section.isCall())
            calls.append(chatToolCall(section));
        else if (provider.isEmpty())
            provider = section.provider;
    }
    const QString content = message.content();
    OrderedJson json;
    json.add("role", message.role());
    if (message.role() == role::tool)
        json.add("tool_call_id", message.answers());
    json.add("content", content.isEmpty() && !calls.isEmpty() ? QJsonValue() : QJsonValue(content));
    if (!calls.isEmpty())
        json.addText("tool_calls", '[' + calls.join(',') + ']');
    addChatFields(json, provider);
    return json.text();
}

static QByteArray chatMessages(const ChatRequest &request)
{
    qsizetype bytes = 2;
    for (const Message &message : request.messages)
        bytes += message.encoded(chatMessage).size() + 1;
    QByteArray list;
    list.reserve(bytes);
    list += '[';
    bool afterTool = false;
    for (const Message &message : request.messages) {
        if (list.size() > 1)
            list += ',';
        if (!request.dialect.userAfterTool) {
            if (afterTool && message.role() == role::user)
                list += R"({"role":"assistant","content":"..."},)";
            afterTool = message.role() == role::tool;
        }
        list += message.encoded(chatMessage);
    }
    list += ']';
    return list;
}

static QByteArray chatTools(const QList<Tool> &tools)
{
    QByteArrayList wires;
    for (const Tool &tool : tools) {
        OrderedJson function;
        function.add("name", tool.name).add("description", tool.description);
        function.addText("parameters", tool.parameters);
        wires.append(OrderedJson().add("type", "function").addText("function", function.text()).text());
    }
    return '[' + wires.join(',') + ']';
}

static void addChatTools(OrderedJson &json, const ChatRequest &request)
{
    thread_local Memo<QList<Tool>, QByteArray> written;
    json.addText("tools", written.get(request.tools, [&request] { return chatTools(request.tools); }));
    if (!request.mayCallTools)
        json.add("tool_choice", "none");
    if (!request.dialect.reasonsWithTools)
        json.add("reasoning_effort", "none");
}

static QByteArray chatResponseFormat(const ChatRequest &request)
{
    if (request.dialect.json == JsonMode::Object)
        return R"({"type":"json_object"})";
    const QByteArray schema =
        OrderedJson().add("name", "reply").add("strict", true).addText("schema", request.schema).text();
    return OrderedJson().add("type", "json_schema").addText("json_schema", schema).text();
}

static QByteArray chatBody(const ChatRequest &request)
{
    const Dialect &dialect = request.dialect;
    OrderedJson json;
    json.add("model", request.model).addText("messages", chatMessages(request));
    if (!request.tools.isEmpty())
        addChatTools(json, request);
    if (request.temperature && dialect.temperature)
        json.add("temperature", *request.temperature);
    if (request.maxTokens > 0 && !dialect.maxTokensName.isEmpty())
        json.add(dialect.maxTokensName, request.maxTokens);
    if (!request.stop.isEmpty() && dialect.stop)
        json.add("stop", QJsonArray::fromStringList(request.stop));
    if (!request.schema.isEmpty() && dialect.json != JsonMode::None)
        json.addText("response_format", chatResponseFormat(request));
    json.add("stream", true);
    if (dialect.streamOptions)
        json.addText("stream_options", R"({"include_usage":true})");
    return json.text();
}

const Protocol &chatCompletionsProtocol()
{
    static const Protocol protocol{"Chat Completions", "/chat/completions", chatBody, makeChoiceReader};
    return protocol;
}

} // namespace reins
