#include "chat/Chat.h"

#include "util/Json.h"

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

QJsonObject Tool::toJson() const
{
    QJsonObject json{{"name", name},
                     {"description", description},
                     {"parameters", QString::fromUtf8(parameters)},
                     {"tokens", tokens}};
    if (!definition.isEmpty())
        json["definition"] = QString::fromUtf8(definition);
    origin.addTo(json);
    return json;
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

QJsonObject ToolCall::toJson() const
{
    QJsonObject json{{"id", id}, {"name", name}, {"arguments", arguments}};
    if (!provider.isEmpty())
        json["provider"] = provider;
    return json;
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

QJsonObject Usage::toJson() const
{
    QJsonObject json{{"prompt_tokens", promptTokens},
                     {"cached_tokens", cachedTokens},
                     {"completion_tokens", completionTokens},
                     {"estimated", estimated}};
    if (cacheWriteTokens > 0)
        json["cache_write_tokens"] = cacheWriteTokens;
    return json;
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

QJsonObject ChatReply::toJson() const
{
    QJsonObject json{{"text", text},
                     {"finish", nameOf(finish)},
                     {"usage", usage.toJson()},
                     {"first_token_ms", firstTokenMs},
                     {"total_ms", totalMs}};
    if (!reasoning.isEmpty())
        json["reasoning"] = reasoning;
    if (serverWindow > 0)
        json["server_window"] = serverWindow;
    if (dialect != Dialect())
        json["dialect"] = dialect.toJson();
    if (!calls.isEmpty())
        json["calls"] = toJsonArray(calls);
    if (!refusal.isEmpty())
        json["refusal"] = refusal;
    if (!provider.isEmpty())
        json["provider"] = provider;
    return json;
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
