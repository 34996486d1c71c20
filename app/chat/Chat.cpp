#include "chat/Chat.h"

#include "util/Json.h"

namespace reins {

QJsonObject Dialect::toJson() const
{
    return {{"max_tokens_name", maxTokensName},
            {"json", nameOf(json)},
            {"temperature", temperature},
            {"stop", stop},
            {"stream_options", streamOptions},
            {"api", nameOf(api)},
            {"reasons_with_tools", reasonsWithTools},
            {"user_after_tool", userAfterTool},
            {"encrypted_reasoning", encryptedReasoning}};
}

Dialect Dialect::fromJson(const QJsonObject &json)
{
    return {.maxTokensName = json["max_tokens_name"].toString("max_tokens"),
            .json = enumNamed<JsonMode>(json["json"].toString()).value_or(JsonMode::Schema),
            .temperature = json["temperature"].toBool(true),
            .stop = json["stop"].toBool(true),
            .streamOptions = json["stream_options"].toBool(true),
            .api = enumNamed<Api>(json["api"].toString()).value_or(Api::Auto),
            .reasonsWithTools = json["reasons_with_tools"].toBool(true),
            .userAfterTool = json["user_after_tool"].toBool(true),
            .encryptedReasoning = json["encrypted_reasoning"].toBool(true)};
}

bool Tool::operator==(const Tool &other) const
{
    return name == other.name && description == other.description && parameters == other.parameters
           && definition == other.definition;
}

QJsonObject Tool::toJson() const
{
    QJsonObject json{{"name", name},
                     {"description", description},
                     {"parameters", QString::fromUtf8(parameters)},
                     {"tokens", tokens}};
    if (!definition.isEmpty())
        json["definition"] = QString::fromUtf8(definition);
    return json;
}

Tool Tool::fromJson(const QJsonObject &json)
{
    return {json["name"].toString(), json["description"].toString(), json["parameters"].toString().toUtf8(),
            json["tokens"].toInt(), json["definition"].toString().toUtf8()};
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
    return {{"prompt_tokens", promptTokens},
            {"cached_tokens", cachedTokens},
            {"completion_tokens", completionTokens},
            {"estimated", estimated}};
}

Usage Usage::fromJson(const QJsonObject &json)
{
    return {json["prompt_tokens"].toInteger(), json["cached_tokens"].toInteger(),
            json["completion_tokens"].toInteger(), json["estimated"].toBool()};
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
            .provider = json["provider"].toObject()};
}

} // namespace reins
