#include "llm/messages/Blocks.h"

#include "llm/WireFormat.h"
#include "util/Json.h"

#include <QRegularExpression>

namespace reins::messages {

static QString takePicture(QJsonObject &item)
{
    const QJsonValue source = item.value("type") == "image" ? item.take("source") : QJsonValue();
    if (source["type"] == "base64")
        return "data:" + source["media_type"].toString() + ";base64," + source["data"].toString();
    return source["url"].toString();
}

static void putPicture(QJsonObject &item, const QString &url)
{
    constexpr QLatin1StringView scheme("data:");
    item["type"] = "image";
    item["source"] = url.startsWith(scheme)
                         ? QJsonObject{{"type", "base64"},
                                       {"media_type", url.left(url.indexOf(u';')).mid(scheme.size())},
                                       {"data", url.mid(url.indexOf(u',') + 1)}}
                         : QJsonObject{{"type", "url"}, {"url", url}};
}

constexpr ContentFormat contentFormat{Api::Messages, takePicture, putPicture};

/// The history may have been written by another provider's model.
static QString plainId(QString id)
{
    static const QRegularExpression refused("[^A-Za-z0-9_-]");
    return id.replace(refused, "_");
}

static OrderedJson callBlock(const Section &section, const QJsonObject &fields)
{
    const OrderedJson input = parseOrderedJson(section.text.toUtf8());
    OrderedJson block{{"type", "tool_use"},
                      {"id", plainId(section.callId())},
                      {"name", section.call()->tool},
                      {"input", input.is_object() ? input : OrderedJson::object()}};
    addFields(block, fields);
    return block;
}

static OrderedJson resultBlock(const Message &message)
{
    const std::optional<QJsonArray> list = contentList(message, contentFormat, "text");
    OrderedJson block{{"type", "tool_result"},
                      {"tool_use_id", plainId(message.answers())},
                      {"content", list ? QJsonValue(*list) : QJsonValue(message.content())}};
    addFields(block, fieldsOf(message, Api::Messages));
    return block;
}

OrderedJson blocksOf(const Message &message)
{
    if (message.role() == role::tool)
        return OrderedJson::array({resultBlock(message)});
    const bool isJoined = !contentList(message, contentFormat, "text");
    QString joined = message.content();
    OrderedJson blocks = OrderedJson::array();
    for (const Section &section : message.sections()) {
        QJsonObject fields = fieldsOf(section.provider, Api::Messages);
        if (std::holds_alternative<ReasoningPart>(section.part)) {
            if (!fields.isEmpty())
                blocks.push_back(fields);
            continue;
        }
        // A reply's thinking is kept among the fields of the block that followed it.
        for (const QJsonValue thinking : fields.take("thinking").toArray())
            blocks.push_back(thinking);
        const QJsonObject item = isJoined && section.isContent()
                                     ? QJsonObject{{"type", "text"}, {"text", std::exchange(joined, {})}}
                                     : contentItem(section, contentFormat, "text");
        // The server refuses a text that is blank.
        if (section.isCall())
            blocks.push_back(callBlock(section, fields));
        else if (!item.isEmpty() && !(item["text"].isString() && item["text"].toString().trimmed().isEmpty()))
            blocks.push_back(item);
    }
    return blocks;
}

OrderedJson contentOf(const Message &message)
{
    OrderedJson blocks = blocksOf(message);
    const bool isText =
        blocks.size() == 1 && blocks[0]["type"] == "text" && !contentList(message, contentFormat, "text");
    return isText ? blocks[0]["text"] : blocks;
}

/// Calls and thinking have been read as parts that Reins does not know.
static Section recognised(Section section)
{
    const auto *opaque = std::get_if<OpaquePart>(&section.part);
    QJsonObject block = opaque ? opaque->json : QJsonObject();
    const QString type = block.value("type").toString();
    if (type.endsWith("thinking"))
        return {.label = "reasoning",
                .text = block.value("thinking").toString(),
                .part = ReasoningPart(),
                .provider = providerOf(Api::Messages, block)};
    if (type != "tool_use")
        return section;
    const CallPart call{block.take("id").toString(), block.take("name").toString()};
    const QString arguments = toDisplayText(block.take("input"));
    block.remove("type");
    return {.label = "call", .text = arguments, .part = call, .provider = providerOf(Api::Messages, block)};
}

void appendMessage(QList<Message> &messages, QJsonObject message)
{
    const QString role = message.take("role").toString();
    QJsonValue content = message.take("content");
    QJsonArray rest;
    for (const QJsonValue value : content.toArray()) {
        QJsonObject block = value.toObject();
        if (block.value("type") != "tool_result") {
            rest.append(value);
            continue;
        }
        const ResultPart result{block.take("tool_use_id").toString()};
        const QJsonValue output = block.take("content");
        block.remove("type");
        messages.append(Message(role::tool, readContent(output, contentFormat, result, block)));
    }
    if (content.isArray() && rest.isEmpty())
        return;
    QList<Section> sections =
        readContent(content.isArray() ? QJsonValue(rest) : content, contentFormat, TextPart(), message);
    std::ranges::transform(sections, sections.begin(), recognised);
    messages.append(Message(role, sections));
}

} // namespace reins::messages
