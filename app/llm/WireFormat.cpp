#include "llm/WireFormat.h"

#include "util/Memo.h"
#include "util/Tr.h"
#include "util/Visit.h"

#include <QUuid>

namespace reins {

/// A content item's own fields are kept apart from its message's.
static QString itemFieldsKey(Api api)
{
    return nameOf(api) + "_item";
}

static Section readContentItem(QJsonObject item, const ContentFormat &format, const Part &words)
{
    if (item.value("text").isString()) {
        const QString text = item.take("text").toString();
        return {
            .label = "text", .text = text, .part = words, .provider = {{itemFieldsKey(format.api), item}}};
    }
    QJsonObject rest = item;
    if (const QString url = format.takePicture(rest); !url.isEmpty())
        return {
            .label = "picture", .part = PicturePart{url}, .provider = {{itemFieldsKey(format.api), rest}}};
    return {.label = item.value("type").toString(), .part = OpaquePart{format.api, item}};
}

QList<Section> readContent(const QJsonValue &content, const ContentFormat &format, const Part &words,
                           const QJsonObject &fields)
{
    QList<Section> sections;
    for (const QJsonValue item : content.toArray())
        sections.append(readContentItem(item.toObject(), format, words));
    if (sections.isEmpty() || !sections.constFirst().isContent())
        sections.prepend({.label = "text", .text = content.toString(), .part = words});
    if (!fields.isEmpty())
        sections.first().provider.insert(nameOf(format.api), fields);
    return sections;
}

QJsonObject contentItem(const Section &section, const ContentFormat &format, const QString &textType)
{
    const QJsonValue kept = section.provider[itemFieldsKey(format.api)];
    QJsonObject item = kept.toObject();
    std::visit(Overloaded{[&](const OneOf<TextPart, ResultPart> auto &) {
                              if (!kept.isObject() && section.text.isEmpty())
                                  return;
                              item["type"] = item.value("type").toString(textType);
                              item["text"] = section.text;
                          },
                          [&](const PicturePart &picture) { format.putPicture(item, picture.url); },
                          [&](const OpaquePart &opaque) {
                              item = opaque.api == format.api ? opaque.json : QJsonObject();
                          },
                          [](const OneOf<CallPart, ReasoningPart> auto &) {}},
               section.part);
    return item;
}

std::optional<QJsonArray> contentList(const Message &message, const ContentFormat &format,
                                      const QString &textType)
{
    const auto needsList = [&](const Section &section) {
        const bool isSpecial = !section.isContent() || section.provider.contains(itemFieldsKey(format.api));
        return isSpecial && !contentItem(section, format, textType).isEmpty();
    };
    if (std::ranges::none_of(message.sections(), needsList))
        return std::nullopt;
    QJsonArray items;
    for (const Section &section : message.sections()) {
        if (const QJsonObject item = contentItem(section, format, textType); !item.isEmpty())
            items.append(item);
    }
    return items;
}

QJsonObject providerOf(Api api, const QJsonObject &fields)
{
    return fields.isEmpty() ? fields : QJsonObject{{nameOf(api), fields}};
}

QJsonObject fieldsOf(const QJsonObject &provider, Api api)
{
    return provider[nameOf(api)].toObject();
}

QJsonObject fieldsOf(const Message &message, Api api)
{
    for (const Section &section : message.sections()) {
        if (QJsonObject fields = fieldsOf(section.provider, api); section.isContent() && !fields.isEmpty())
            return fields;
    }
    return {};
}

void addFields(OrderedJson &json, const QJsonObject &fields)
{
    for (auto field = fields.begin(); field != fields.end(); ++field)
        json[field.key().toStdString()] = toOrderedJson(*field);
}

static Tool readTool(const OrderedJson &definition)
{
    const OrderedJson &function =
        definition.contains("function") ? memberOf(definition, "function") : definition;
    const OrderedJson &parameters =
        memberOf(function, function.contains("input_schema") ? "input_schema" : "parameters");
    return {.name =
                function.contains("name") ? textOfMember(function, "name") : textOfMember(function, "type"),
            .description = textOfMember(function, "description"),
            .parameters = parameters.is_null() ? QByteArray() : compactJson(parameters),
            .definition = compactJson(definition)};
}

Result<ChatRequest> readRequestOutline(const QByteArray &body, Api api, const char *messagesKey,
                                       const QStringList &maxTokensNames)
{
    OrderedJson json = parseOrderedJson(body);
    if (!json.is_object())
        return failure(Tr::tr("The request is not a JSON object, or is too deep or too wide to read."));
    if (json.erase(messagesKey) == 0)
        return failure(Tr::tr("The request has no “%1”.").arg(QLatin1StringView(messagesKey)));
    ChatRequest request{.model = textOfMember(json, "model"),
                        .dialect = {.maxTokensName = maxTokensNames.first(), .api = api}};
    json.erase("model");
    if (const OrderedJson &tools = memberOf(json, "tools"); tools.is_array() && !tools.empty()) {
        std::ranges::transform(tools, std::back_inserter(request.tools), readTool);
        json.erase("tools");
    }
    if (const OrderedJson &temperature = memberOf(json, "temperature"); temperature.is_number()) {
        request.temperature = temperature.get<double>();
        json.erase("temperature");
    }
    for (const QString &name : maxTokensNames) {
        const OrderedJson &limit = memberOf(json, qPrintable(name));
        if (limit.is_number_integer() && limit > 0 && limit <= std::numeric_limits<int>::max()) {
            request.maxTokens = limit.get<int>();
            request.dialect.maxTokensName = name;
            json.erase(name.toStdString());
            break;
        }
    }
    request.foreignFields = compactJson(json);
    return request;
}

void addParameters(OrderedJson &json, const ChatRequest &request, int leastMaxTokens)
{
    if (request.temperature && request.dialect.temperature)
        json["temperature"] = QJsonValue(*request.temperature);
    if (request.maxTokens > 0 && !request.dialect.maxTokensName.isEmpty())
        json[request.dialect.maxTokensName.toStdString()] = std::max(request.tokenLimit(), leastMaxTokens);
    if (request.effort && request.dialect.effortForm == EffortForm::Template)
        json["chat_template_kwargs"]["enable_thinking"] = request.effort != Effort::None;
}

/// The user may have edited the description.
static OrderedJson foreignDefinition(const Tool &tool)
{
    OrderedJson definition = parseOrderedJson(tool.definition);
    OrderedJson &function = definition.contains("function") ? definition["function"] : definition;
    if (function.is_object() && textOfMember(function, "description") != tool.description)
        function["description"] = tool.description;
    return definition;
}

QByteArray toolList(const QList<Tool> &tools, OrderedJson (*define)(const Tool &tool))
{
    thread_local Memo<std::pair<QList<Tool>, decltype(define)>, QByteArray> written;
    return written.get({tools, define}, [&] {
        OrderedJson list = OrderedJson::array();
        for (const Tool &tool : tools)
            list.push_back(tool.definition.isEmpty() ? define(tool) : foreignDefinition(tool));
        return compactJson(list);
    });
}

QByteArray messageList(const QList<Message> &messages, Message::Encoder encode)
{
    thread_local struct
    {
        Message::Encoder encode = nullptr;
        QList<Message> messages;
        QByteArray text = "[";
        /// The length of the text before each message, and after the last.
        QList<qsizetype> lengths{1};
    } latest;
    const qsizetype shared =
        std::exchange(latest.encode, encode) == encode ? sharedLength(latest.messages, messages) : 0;
    latest.messages = messages;
    latest.lengths.resize(shared + 1);
    latest.text.truncate(latest.lengths.constLast());
    for (const Message &message : messages.sliced(shared)) {
        if (const QByteArray bytes = message.encoded(encode); !bytes.isEmpty())
            latest.text.append(latest.text.size() > 1 ? "," : "").append(bytes);
        latest.lengths.append(latest.text.size());
    }
    return latest.text.append(']');
}

QList<qsizetype> placesToCache(const ChatRequest &request)
{
    const QList<Message> &messages = request.messages;
    if (!request.dialect.cacheMarks || !request.foreignFields.isEmpty() || messages.isEmpty())
        return {};
    // The instructions outlast a summary, and other runs share them.
    QList<qsizetype> places =
        messages.first().role() == role::system ? QList<qsizetype>{0} : QList<qsizetype>();
    // A server looks only 20 blocks back from a mark, so the place where the last request ended has its own.
    const auto reply =
        std::ranges::find(messages.crbegin(), messages.crend(), QString(role::assistant), &Message::role);
    if (const qsizetype beforeReply = messages.crend() - reply - 2; beforeReply > 0)
        places.append(beforeReply);
    // To write to the cache costs more than not to, which only pays if the conversation goes on.
    if (reply != messages.crend() || request.purpose == "step")
        places.append(messages.size() - 1);
    return places;
}

void markForCache(OrderedJson &content)
{
    if (content.is_string() && !content.get_ref<const std::string &>().empty())
        content = OrderedJson::array({OrderedJson{{"type", "text"}, {"text", content}}});
    if (content.is_array() && !content.empty() && !content.back().contains("signature"))
        content.back()["cache_control"]["type"] = "ephemeral";
}

qint64 tokenCount(const QJsonValue &value)
{
    return std::max(value.toInt(), 0);
}

void readOpenAiUsage(const QJsonValue &usage, const QString &input, const QString &output, ChatReply &reply)
{
    const qint64 prompt = tokenCount(usage[input]);
    // Gemini counts its thinking only in the total.
    const qint64 unlisted = prompt > 0 ? tokenCount(usage["total_tokens"]) - prompt : 0;
    const qint64 completion = std::max(tokenCount(usage[output]), unlisted);
    if (prompt + completion == 0)
        return;
    const QJsonValue details = usage[QString(input + "_details")];
    reply.usage = {.promptTokens = prompt,
                   .cachedTokens = tokenCount(details["cached_tokens"]),
                   .completionTokens = completion,
                   .cacheWriteTokens = tokenCount(details["cache_write_tokens"])};
    // With the user's own key, OpenRouter's cost is only its fee.
    const double upstream =
        usage["is_byok"].toBool() ? usage["cost_details"]["upstream_inference_cost"].toDouble() : 0;
    if (const double cost = usage["cost"].toDouble(-1); cost >= 0 && upstream >= 0 && cost + upstream < 1e6)
        reply.billed = cost + upstream;
}

Message messageOf(const ChatReply &reply)
{
    QList<Section> sections{{.text = reply.text, .provider = reply.provider}};
    for (const ToolCall &call : reply.calls)
        sections.append(
            {.text = call.arguments, .part = CallPart{call.id, call.name}, .provider = call.provider});
    return {role::assistant, sections};
}

QString newWireId(const QString &prefix)
{
    return prefix + QUuid::createUuid().toString(QUuid::Id128);
}

} // namespace reins
