#include "llm/responses/Items.h"

#include "llm/WireFormat.h"
#include "util/Json.h"

namespace reins::responses {

static QString takePicture(QJsonObject &item)
{
    return item.take("image_url").toString();
}

static void putPicture(QJsonObject &item, const QString &url)
{
    if (item.isEmpty())
        item["detail"] = "auto";
    item["type"] = "input_image";
    item["image_url"] = url;
}

constexpr ContentFormat contentFormat{Api::Responses, takePicture, putPicture};

/// A reply's reasoning is kept among the fields of the item that followed it, and goes back before that item.
static void addItem(OrderedJson &items, OrderedJson item, QJsonObject fields)
{
    for (const QJsonValue reasoning : fields.take("reasoning").toArray())
        items.push_back(toOrderedJson(reasoning));
    addFields(item, fields);
    items.push_back(std::move(item));
}

QJsonArray outputText(const QString &text)
{
    return {QJsonObject{{"type", "output_text"}, {"text", text}, {"annotations", QJsonArray()}}};
}

static OrderedJson contentItemOf(const Message &message)
{
    const bool isReply = message.role() == role::assistant;
    const std::optional<QJsonArray> list =
        contentList(message, contentFormat, isReply ? QString("output_text") : QString("input_text"));
    const QJsonValue content = list ? QJsonValue(*list) : QJsonValue(message.content());
    if (message.role() == role::tool)
        return {{"type", "function_call_output"}, {"call_id", message.answers()}, {"output", content}};
    if (!isReply)
        return {{"role", message.role()}, {"content", content}};
    // Only a reply that has its id back may have a list of the server's own form.
    const bool hasId = fieldsOf(message, Api::Responses).contains("id");
    return {{"type", "message"},
            {"role", message.role()},
            {"content", hasId && !list ? outputText(message.content()) : content}};
}

/// Empty for a function's call.
static QString payloadKeyOf(const QJsonObject &item)
{
    static const QHash<QString, QString> keys{{"custom_tool_call", "input"},
                                              {"local_shell_call", "action"},
                                              {"shell_call", "action"},
                                              {"apply_patch_call", "operation"}};
    return keys.value(item["type"].toString());
}

std::optional<ToolCall> otherCallOf(QJsonObject item)
{
    const QString key = payloadKeyOf(item);
    if (key.isEmpty())
        return std::nullopt;
    const QString payload = toDisplayText(item.take(key));
    const QString id = item.take("call_id").toString();
    return ToolCall{id, item.value("name").toString(item.value("type").toString().remove("_call")), payload,
                    providerOf(Api::Responses, item)};
}

static OrderedJson callItemOf(const Section &section, const QJsonObject &fields)
{
    const QString key = payloadKeyOf(fields);
    if (key.isEmpty())
        return {{"type", "function_call"},
                {"call_id", section.callId()},
                {"name", section.call()->tool},
                {"arguments", section.text}};
    return {{"call_id", section.callId()},
            {key, key == "input" ? OrderedJson(section.text) : parseOrderedJson(section.text.toUtf8())}};
}

OrderedJson itemsOf(const Message &message)
{
    OrderedJson items = OrderedJson::array();
    if (message.role() == role::other) {
        const Part part = message.sections().value(0).part;
        if (const auto *opaque = std::get_if<OpaquePart>(&part); opaque && opaque->api == Api::Responses)
            items.push_back(opaque->json);
        return items;
    }
    const auto isReasoning = [](const Section &section) {
        return std::holds_alternative<ReasoningPart>(section.part);
    };
    bool contentIsDue = !message.content().isEmpty() || message.calls().isEmpty()
                        || contentList(message, contentFormat, {}).has_value();
    for (const Section &section : message.sections()) {
        const QJsonObject fields = fieldsOf(section.provider, Api::Responses);
        if (isReasoning(section)) {
            if (!fields.isEmpty())
                items.push_back(fields);
            continue;
        }
        if (std::exchange(contentIsDue, false))
            addItem(items, contentItemOf(message), section.isCall() ? QJsonObject() : fields);
        if (section.isCall())
            addItem(items, callItemOf(section, fields), fields);
    }
    return items;
}

static Section reasoningOf(const QJsonObject &item)
{
    QStringList summary;
    for (const QJsonValue piece : item["summary"].toArray())
        summary.append(piece["text"].toString());
    return {.label = "reasoning",
            .text = summary.join("\n\n"),
            .part = ReasoningPart(),
            .provider = providerOf(Api::Responses, item)};
}

void appendItem(QList<Message> &messages, QJsonObject item)
{
    const QString type = item.value("type").toString("message");
    if (type == "reasoning") {
        appendMerged(messages, Message(role::assistant, {reasoningOf(item)}));
    } else if (type == "function_call") {
        const CallPart call{item.take("call_id").toString(), item.take("name").toString()};
        const QString arguments = toDisplayText(item.take("arguments"));
        const Section section{
            .label = "call", .text = arguments, .part = call, .provider = providerOf(Api::Responses, item)};
        appendMerged(messages, Message(role::assistant, {section}));
    } else if (const std::optional<ToolCall> call = otherCallOf(item)) {
        const Section section{.label = "call",
                              .text = call->arguments,
                              .part = CallPart{call->id, call->name},
                              .provider = call->provider};
        appendMerged(messages, Message(role::assistant, {section}));
    } else if (type.endsWith("_call_output") && item.contains("call_id") && !item.value("output").isObject()
               && item.contains("output")) {
        const ResultPart result{item.take("call_id").toString()};
        const QJsonValue output = item.take("output");
        messages.append(Message(role::tool, readContent(output, contentFormat, result, item)));
    } else if (type == "message" && item.value("role").isString()) {
        const QString role = item.take("role").toString();
        const QJsonValue content = item.take("content");
        messages.append(Message(role, readContent(content, contentFormat, TextPart(), item)));
    } else {
        messages.append(Message(role::other, {{.label = type, .part = OpaquePart{Api::Responses, item}}}));
    }
}

} // namespace reins::responses
