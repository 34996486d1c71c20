#include "chat/Chat.h"

#include "util/Json.h"
#include "util/JsonWriter.h"

namespace reins {

bool Tool::operator==(const Tool &other) const
{
    return name == other.name && description == other.description && parameters == other.parameters
           && definition == other.definition;
}

int Tool::countWith(const std::function<int(const QString &)> &countTokens) const
{
    constexpr int framing = 8;
    return framing + countTokens(name + ' ' + description + ' ' + QString::fromUtf8(parameters));
}

void Tool::writeFields(JsonWriter &json) const
{
    json.add("name", name);
    json.add("description", description);
    json.add("parameters", QString::fromUtf8(parameters));
    json.add("tokens", tokens);
    json.addIfSet("definition", QString::fromUtf8(definition));
    origin.writeFields(json);
}

Tool Tool::fromJson(const QJsonObject &json)
{
    return {json["name"].toString(),
            json["description"].toString(),
            json["parameters"].toString().toUtf8(),
            json["tokens"].toInt(),
            json["definition"].toString().toUtf8(),
            Origin::fromJson(json)};
}

void ToolCall::writeFields(JsonWriter &json) const
{
    json.add("id", id);
    json.add("name", name);
    json.add("arguments", arguments);
    json.addIfSet("provider", provider);
}

ToolCall ToolCall::fromJson(const QJsonObject &json)
{
    return {json["id"].toString(), json["name"].toString(), json["arguments"].toString(),
            json["provider"].toObject()};
}

int ChatRequest::tokenLimit() const
{
    const int wanted = maxTokens > 0 ? maxTokens + dialect.reasoningRoom : 0;
    return dialect.mostTokens > 0 ? std::min(wanted, dialect.mostTokens) : wanted;
}

int ChatRequest::toolTokens() const
{
    int sum = 0;
    for (const Tool &tool : tools)
        sum += tool.tokens;
    return sum;
}

int ChatRequest::tokens() const
{
    constexpr int replyPrimer = 3;
    return totalTokens(messages) + toolTokens() + replyPrimer;
}

void Usage::writeFields(JsonWriter &json) const
{
    json.add("prompt_tokens", promptTokens);
    json.add("cached_tokens", cachedTokens);
    json.add("completion_tokens", completionTokens);
    json.add("estimated", estimated);
    json.addIfSet("cache_write_tokens", cacheWriteTokens);
}

Usage Usage::fromJson(const QJsonObject &json)
{
    return {json["prompt_tokens"].toInteger(), json["cached_tokens"].toInteger(),
            json["completion_tokens"].toInteger(), json["estimated"].toBool(),
            json["cache_write_tokens"].toInteger()};
}

QString ChatReply::callsText() const
{
    QStringList lines;
    for (const ToolCall &call : calls)
        lines.append(call.name + ' ' + call.arguments);
    return lines.join('\n');
}

void ChatReply::writeFields(JsonWriter &json) const
{
    json.add("text", text);
    json.add("finish", finish);
    json.add("usage", usage);
    json.add("first_token_ms", firstTokenMs);
    json.add("total_ms", totalMs);
    json.addIfSet("reasoning", reasoning);
    json.addIfSet("server_window", serverWindow);
    json.addIfSet("dialect", dialect);
    json.addIfSet("calls", calls);
    json.addIfSet("refusal", refusal);
    json.addIfSet("provider", provider);
}

ChatReply ChatReply::fromJson(const QJsonObject &json)
{
    return {.text = json["text"].toString(),
            .reasoning = json["reasoning"].toString(),
            .finish = enumNamed<Finish>(json["finish"].toString()).value_or(Finish::Stop),
            .usage = Usage::fromJson(json["usage"].toObject()),
            .serverWindow = json["server_window"].toInt(),
            .dialect = Dialect::fromJson(json["dialect"].toObject()),
            .firstTokenMs = json["first_token_ms"].toInt(),
            .totalMs = json["total_ms"].toInt(),
            .calls = fromJsonArray<ToolCall>(json["calls"]),
            .provider = json["provider"].toObject(),
            .refusal = json["refusal"].toString()};
}

} // namespace reins
