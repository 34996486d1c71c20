#include "core/Chat.h"

#include "core/Json.h"

namespace reins {

QJsonObject Dialect::toJson() const
{
    return {{"max_tokens_name", maxTokensName},
            {"json", nameOf(json)},
            {"temperature", temperature},
            {"stop", stop},
            {"stream_options", streamOptions}};
}

Dialect Dialect::fromJson(const QJsonObject &json)
{
    return {.maxTokensName = json["max_tokens_name"].toString("max_tokens"),
            .json = enumNamed<JsonMode>(json["json"].toString()).value_or(JsonMode::Schema),
            .temperature = json["temperature"].toBool(true),
            .stop = json["stop"].toBool(true),
            .streamOptions = json["stream_options"].toBool(true)};
}

static QByteArray responseFormat(const ChatRequest &request)
{
    if (request.dialect.json == JsonMode::Object)
        return R"({"type":"json_object"})";
    const QByteArray schema =
        OrderedJson().add("name", "reply").add("strict", true).addText("schema", request.schema).text();
    return OrderedJson().add("type", "json_schema").addText("json_schema", schema).text();
}

QByteArray ChatRequest::body() const
{
    QByteArrayList wires;
    wires.reserve(messages.size());
    for (const Message &message : messages)
        wires.append(message.wire());

    OrderedJson json;
    json.add("model", model).addText("messages", '[' + wires.join(',') + ']');
    if (temperature && dialect.temperature)
        json.add("temperature", *temperature);
    if (maxTokens > 0 && !dialect.maxTokensName.isEmpty())
        json.add(dialect.maxTokensName, maxTokens);
    if (!stop.isEmpty() && dialect.stop)
        json.add("stop", QJsonArray::fromStringList(stop));
    if (!schema.isEmpty() && dialect.json != JsonMode::None)
        json.addText("response_format", responseFormat(*this));
    json.add("stream", true);
    if (dialect.streamOptions)
        json.addText("stream_options", R"({"include_usage":true})");
    return json.text();
}

int ChatRequest::tokens() const
{
    constexpr int replyPrimer = 3;
    return totalTokens(messages) + replyPrimer;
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
            .totalMs = json["total_ms"].toInt()};
}

} // namespace reins
