#include "llm/ServerError.h"

#include "util/Tr.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace reins {

ServerError::ServerError(int status, const QByteArray &body)
    : m_status(status)
{
    const QJsonDocument document = QJsonDocument::fromJson(body);
    const QJsonObject root = document.isArray() ? document[0].toObject() : document.object();
    m_fields = root["error"].toObject(root);
    for (const QJsonValue &words : {m_fields.value("message"), root["error"], root["detail"]}) {
        if (m_message.isEmpty())
            m_message = words.toString();
    }
    // OpenRouter keeps the words of the provider behind it apart from its own.
    if (const QString raw = m_fields.value("metadata")["raw"].toString(); !raw.isEmpty())
        m_message += ": " + raw;
    if (m_message.isEmpty())
        m_message = QString::fromUtf8(body);
    m_message.truncate(8192);
}

bool ServerError::says(const QString &pattern) const
{
    const QString all = m_fields["code"].toString() + '\n' + m_fields["type"].toString() + '\n' + m_message;
    return all.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

int ServerError::numberIn(const QString &pattern) const
{
    const QRegularExpressionMatch match = QRegularExpression(pattern).match(m_message);
    return match.captured(match.lastCapturedIndex()).toInt();
}

bool ServerError::isAboutKey() const
{
    return m_status == 401 || (m_status < 429 && says("invalid.api.key|api key not valid|valid api key"));
}

bool ServerError::isAboutCredit() const
{
    return m_status == 402 || m_fields["code"].toInt() == 402
           || says("insufficient.(quota|credit|balance)|credit.balance|(spend|usage|hard).limit");
}

bool ServerError::isAboutModel() const
{
    return m_status < 429
           && says(R"(model_not_found|DeploymentNotFound|(unknown|invalid|no such|not a valid) model)"
                   R"(|\bmodel\b.{0,120}(not found|not exist)|^model: |\nmodel: )");
}

bool ServerError::isAboutPath() const
{
    return m_status == 404 || m_status == 405 || says("unexpected endpoint");
}

std::optional<ChatReply> ServerError::overflow() const
{
    if (m_status == 429
        || !says("context_length_exceeded|exceed_context_size|maximum context length|prompt is too long"
                 "|(exceed|greater than|longer than).{0,40}(context (length|size|window|limit)|model length)"
                 "|context.{0,20}(overflow|exceeded)|input token count.{0,30}exceeds"))
        return std::nullopt;
    const int window = numberIn(R"((?:context length (?:is|of)(?: only)? |limit of |allowed \(|n_ctx: )(\d+))"
                                R"(|context size \((\d+)|> (\d+) maximum)");
    int prompt = numberIn(R"((\d+) (?:in the messages|of text input|input tokens))");
    if (prompt == 0)
        prompt = numberIn(R"((?:resulted in |requested |too long: |the first |count \(|request \()(\d+))");
    return ChatReply{.finish = Finish::Overflow,
                     .usage = {.promptTokens = m_fields["n_prompt_tokens"].toInt(prompt)},
                     .serverWindow = m_fields["n_ctx"].toInt(window)};
}

bool ServerError::blames(const QString &parameter) const
{
    const QRegularExpression name("\\b(" + parameter + ")\\b", QRegularExpression::CaseInsensitiveOption);
    const QString named = m_fields["param"].toString();
    return (named.isEmpty() ? m_message : named).contains(name);
}

QString ServerError::narrow(ChatRequest &request) const
{
    if (m_status != 400 && m_status != 422)
        return {};
    const auto without = [](const QString &name) {
        return Tr::tr("The server does not take %1, so the request goes without it.").arg(name);
    };
    const auto instead = [](const QString &name, const QString &other) {
        return Tr::tr("The server does not take %1, so the request uses %2.").arg(name, other);
    };
    Dialect &dialect = request.dialect;
    if (request.maxTokens > 0 && !dialect.maxTokensName.isEmpty() && blames(dialect.maxTokensName)) {
        if (dialect.maxTokensName != "max_tokens")
            return without(std::exchange(dialect.maxTokensName, {}));
        dialect.maxTokensName = "max_completion_tokens";
        return instead("max_tokens", dialect.maxTokensName);
    }
    if (request.temperature && blames("temperature") && std::exchange(dialect.temperature, false))
        return without("temperature");
    if (!request.stop.isEmpty() && blames("stop|stop_sequences") && std::exchange(dialect.stop, false))
        return without("stop");
    if (blames("stream_options|include_usage") && std::exchange(dialect.streamOptions, false))
        return without("stream_options");
    if (request.schema.isEmpty() || dialect.json == JsonMode::None
        || !(blames("(response|text).format|json.(schema|object|mode)|schema|grammar|structured outputs?")
             || says("response_format")))
        return {};
    const bool hadSchema = dialect.json == JsonMode::Schema;
    dialect.json = hadSchema ? JsonMode::Object : JsonMode::None;
    return hadSchema ? instead("json_schema", "json_object") : without("response_format");
}

} // namespace reins
