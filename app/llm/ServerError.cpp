#include "llm/ServerError.h"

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
    for (const QJsonValue detail : m_fields.value("details").toArray())
        m_retryDelay = detail["retryDelay"].toString(m_retryDelay);
}

bool ServerError::says(const QString &pattern) const
{
    const QString all = m_fields["code"].toString() + '\n' + m_fields["type"].toString() + '\n' + m_message;
    return all.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

QString ServerError::captured(const QString &pattern) const
{
    const QRegularExpressionMatch match =
        QRegularExpression(pattern).match(QString(m_fields["param"].toString() + '\n' + m_message));
    return match.captured(match.lastCapturedIndex());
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

bool ServerError::isRateLimit() const
{
    return m_status == 429 || (m_status < 300 && (says("rate.limit") || m_fields["code"].toInt() == 429));
}

bool ServerError::asksForResponses() const
{
    return m_status / 100 == 4
           && says("(use|only|supported).{0,40}(v1/responses|responses api)|chatCompletion operation does "
                   "not work");
}

std::optional<std::chrono::milliseconds> ServerError::askedPause() const
{
    static const QRegularExpression wait(
        R"((?:try again|retry) (?:in|after) (?:(\d{1,4})h)?(?:(\d{1,4})m(?!s))?([\d.]{1,16})? ?(ms|s)?)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match =
        wait.match(m_retryDelay.isEmpty() ? m_message : "retry in " + m_retryDelay);
    const double rest =
        match.hasCaptured(4) ? match.captured(3).toDouble() / (match.captured(4) == "ms" ? 1000 : 1) : 0;
    const double seconds = (match.captured(1).toInt() * 3600) + (match.captured(2).toInt() * 60) + rest;
    return seconds > 0 ? std::optional(std::chrono::milliseconds(qRound64(std::min(seconds, 1e9) * 1000)))
                       : std::nullopt;
}

std::optional<ChatReply> ServerError::asReply() const
{
    const auto numberIn = [this](const QString &pattern) { return captured(pattern).toInt(); };
    if (m_status == 400 && says("max_tokens or model output limit was reached"))
        return ChatReply{.finish = Finish::Length, .usage = {.estimated = true}};
    // No wait would help a request that is larger than the limit for a whole minute.
    if (says("request.too.large"))
        return ChatReply{.finish = Finish::Overflow,
                         .usage = {.promptTokens = numberIn(R"(Requested:? (\d+))")},
                         .serverWindow = numberIn(R"(Limit:? (\d+))")};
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

} // namespace reins
