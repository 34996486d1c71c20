#include "mcp/HttpTransport.h"

#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonDocument>
#include <QNetworkProxy>

namespace reins::mcp {

static constexpr std::chrono::seconds briefWait{2};

HttpTransport::HttpTransport(QUrl url, Headers headers)
    : m_url(std::move(url))
    , m_headers(std::move(headers))
{
}

Task<Answer> HttpTransport::exchange(Outgoing request, std::stop_token stop)
{
    Incoming incoming{.id = request.message["id"].toInteger()};
    const HttpOutcome outcome = co_await post(request, incoming, stop);
    if (!incoming.answer && outcome.end == HttpOutcome::End::Finished) {
        if (incoming.isStream)
            receive(incoming, "\n\n\n");
        else
            readMessage(incoming, incoming.body);
    }
    if (!incoming.answer)
        co_return failureOf(outcome);
    if (request.message["method"].toString() == "initialize")
        m_session = outcome.header("Mcp-Session-Id");
    co_return Answer(*incoming.answer);
}

Task<> HttpTransport::notify(Outgoing notification)
{
    Incoming ignored;
    notification.deadline = QDeadlineTimer(briefWait);
    co_await post(notification, ignored, {});
}

Task<> HttpTransport::close()
{
    for (; !m_replies.empty(); m_replies.pop_front())
        co_await std::move(m_replies.front());
    if (m_session.isEmpty())
        co_return;
    QNetworkAccessManager manager;
    manager.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    if (isLoopback(m_url))
        manager.setProxy(QNetworkProxy::NoProxy);
    std::stop_source finished;
    QObject::connect(manager.deleteResource(requestWith({})), &QNetworkReply::finished, &manager,
                     [finished]() mutable { finished.request_stop(); });
    m_session.clear();
    co_await sleepFor(briefWait, finished.get_token());
}

QNetworkRequest HttpTransport::requestWith(const Headers &headers) const
{
    Headers all{{"user-agent", "Reins/" REINS_VERSION}};
    all.insert(m_headers);
    all.insert(headers);
    all.insert("accept", "application/json, text/event-stream");
    if (!m_session.isEmpty())
        all.insert("mcp-session-id", m_session);
    if (!m_version.isEmpty())
        all.insert("mcp-protocol-version", m_version);
    QNetworkRequest request(m_url);
    for (const auto &[name, value] : all.asKeyValueRange())
        request.setRawHeader(name, value);
    return request;
}

Task<HttpOutcome> HttpTransport::post(Outgoing outgoing, Incoming &incoming, std::stop_token stop)
{
    m_version = outgoing.headers.value("mcp-protocol-version");
    outgoing.headers.insert("content-type", "application/json");
    const auto timeLeft = [deadline = outgoing.deadline] {
        return std::chrono::milliseconds(deadline.remainingTime());
    };
    // A stream of progress reports could otherwise put the deadline off for ever.
    const auto take = [this, &incoming, timeLeft](const QByteArray &bytes) {
        receive(incoming, bytes);
        return incoming.answer ? HttpCall::Timeout() : HttpCall::Timeout(timeLeft());
    };
    for (bool moved = false;; moved = true) {
        const HttpCall call{.request = requestWith(outgoing.headers),
                            .body = toJsonText(outgoing.message),
                            .connectTime = timeLeft(),
                            .firstByteTime = timeLeft(),
                            .maxBytes = largestMessage,
                            .maxRedirects = 0,
                            .receive = take};
        HttpOutcome outcome = co_await m_pool.send(call, stop);
        // Only these two redirects say that nothing was done, and headers go to no other server.
        const QUrl target = m_url.resolved(QUrl::fromEncoded(outcome.header("Location")));
        if (moved || (outcome.status != 307 && outcome.status != 308)
            || !target.matches(m_url, QUrl::RemovePath | QUrl::RemoveQuery))
            co_return outcome;
        m_url = target;
    }
}

void HttpTransport::receive(Incoming &incoming, const QByteArray &bytes)
{
    incoming.body += bytes;
    const QByteArray start = incoming.body.left(256).trimmed();
    incoming.isStream = incoming.isStream || (!start.isEmpty() && !start.startsWith('{'));
    if (!incoming.isStream)
        return;
    for (const SseEvent &event : incoming.stream.feed(std::exchange(incoming.body, {})))
        readMessage(incoming, event.data);
}

void HttpTransport::readMessage(Incoming &incoming, const QByteArray &text)
{
    constexpr std::size_t mostReplies = 16;
    if (incoming.id == 0)
        return;
    if (const Result<> checked = checkNesting(text); !checked) {
        incoming.answer = Answer{.end = Answer::End::Lost, .problem = checked.error()};
        return;
    }
    const QJsonObject message = QJsonDocument::fromJson(text).object();
    if (answeredId(message) == incoming.id || (message.contains("error") && message["id"].isNull()))
        incoming.answer = Answer{.message = message, .text = text};
    m_replies.remove_if([](const Task<> &reply) { return reply.isReady(); });
    if (const QJsonObject reply = replyTo(message); !reply.isEmpty() && m_replies.size() < mostReplies) {
        Outgoing outgoing{.message = reply};
        if (!m_version.isEmpty())
            outgoing.headers.insert("mcp-protocol-version", m_version);
        m_replies.push_back(notify(outgoing));
    }
}

Answer HttpTransport::refusalOf(const HttpOutcome &outcome) const
{
    const QString status = Tr::tr("It answered with HTTP status %1.").arg(outcome.status);
    if (outcome.status == 401 || outcome.status == 403) {
        return {.end = Answer::End::Unreachable,
                .problem = status + ' '
                           + Tr::tr("Give it a valid key in “headers”. Reins cannot sign in with OAuth.")};
    }
    if (outcome.status == 404 && !m_session.isEmpty())
        return {.end = Answer::End::SessionOver, .problem = status};
    const bool unread = outcome.status / 100 == 4 || outcome.status == 307 || outcome.status == 308;
    const QJsonObject message = QJsonDocument::fromJson(outcome.body).object();
    if (unread && message["error"]["code"].isDouble())
        return {.message = message, .text = outcome.body};
    const bool wrongPlace = outcome.status == 404 || outcome.status == 405 || outcome.status / 100 == 3;
    const QString advice = wrongPlace ? Tr::tr("Check that “url” is its Streamable HTTP address, which often "
                                               "ends in /mcp.")
                                      : message["error"]["message"].toString();
    return {.end = unread ? Answer::End::Refused : Answer::End::Lost,
            .problem = QString(status + ' ' + advice).trimmed()};
}

Answer HttpTransport::failureOf(const HttpOutcome &outcome) const
{
    if (outcome.end == HttpOutcome::End::Cancelled)
        return {.end = Answer::End::Stopped};
    if (outcome.end == HttpOutcome::End::TooLarge)
        return {.end = Answer::End::Lost, .problem = tooLargeProblem()};
    if (outcome.end != HttpOutcome::End::Finished)
        return {.end = Answer::End::TimedOut};
    if (outcome.accepted())
        return {.end = Answer::End::Lost, .problem = Tr::tr("Its response ended without an MCP answer.")};
    if (outcome.status != 0)
        return refusalOf(outcome);
    const QList neverConnected{QNetworkReply::ConnectionRefusedError, QNetworkReply::HostNotFoundError,
                               QNetworkReply::SslHandshakeFailedError};
    if (neverConnected.contains(outcome.error)) {
        return {.end = Answer::End::Unreachable,
                .problem = Tr::tr("%1 cannot be reached: %2.").arg(m_url.host(), outcome.errorText)};
    }
    return {.end = Answer::End::Lost, .problem = Tr::tr("The connection broke off.")};
}

} // namespace reins::mcp
