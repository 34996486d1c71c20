#include "recorder/WaitingClient.h"

#include "llm/Protocol.h"
#include "recorder/Forwarding.h"
#include "util/Json.h"

#include <QJsonDocument>

namespace reins {

using namespace std::chrono_literals;

static QByteArray responsesEvent(const QByteArray &name)
{
    return "event: " + name + "\ndata: {\"type\":\"" + name
           + R"(","sequence_number":0,"response":{"id":"resp_held","object":"response","status":"in_progress","output":[]}})"
           + "\n\n";
}

/// Codex does not count a comment. A vendor's SDK does, and refuses a response whose id changes.
static QByteArray signOfLife(Api api, bool isSdk, bool isFirst)
{
    if (api == Api::Messages)
        return "event: ping\ndata: {\"type\":\"ping\"}\n\n";
    if (api == Api::Responses && !isSdk)
        return responsesEvent(isFirst ? "response.created" : "response.in_progress");
    return ": held by Reins\n\n";
}

static QByteArray errorEvent(const QByteArray &body)
{
    const QJsonValue given = QJsonDocument::fromJson(body)["error"];
    const QJsonObject error =
        given.isObject() ? given.toObject() : QJsonObject{{"message", QString::fromUtf8(body)}};
    return "event: error\ndata: " + toJsonText(QJsonObject{{"type", "error"}, {"error", error}}) + "\n\n";
}

WaitingClient::WaitingClient(IncomingRequest incoming, const ChatRequest &request,
                             std::shared_ptr<ReplyPipe> pipe)
    : m_incoming(std::move(incoming))
    , m_api(request.dialect.api)
    , m_isStreamed(isStreamed(request))
{
    m_timer.callOnTimeout([this] { keepAlive(); });
    rejoin(std::move(pipe));
}

bool WaitingClient::hasSent(const IncomingRequest &incoming) const
{
    return incoming.target == m_incoming.target && incoming.body == m_incoming.body;
}

/// The vendors' SDKs say how long they wait for a byte. Hardly any other client waits less than a minute.
std::chrono::milliseconds WaitingClient::patience() const
{
    const double seconds = m_incoming.header("x-stainless-read-timeout").toDouble();
    return seconds >= 0.1 && seconds < 86'400 ? std::chrono::milliseconds(qRound(seconds * 1000)) : 60s;
}

void WaitingClient::rejoin(std::shared_ptr<ReplyPipe> pipe)
{
    m_pipe = std::move(pipe);
    m_hasBegun = false;
    if (m_reply)
        answer(*m_reply);
    else
        m_timer.start(patience() / 2);
}

void WaitingClient::keepAlive()
{
    constexpr int ok = 200;
    m_pipe->begin({ok, {{"Content-Type", m_isStreamed ? "text/event-stream" : "application/json"}}});
    const bool isFirst = !std::exchange(m_hasBegun, true);
    m_pipe->write(m_isStreamed ? signOfLife(m_api, !m_incoming.header("x-stainless-lang").isEmpty(), isFirst)
                               : QByteArray("\n"));
    m_timer.start(std::min<std::chrono::milliseconds>(patience() / 4, 10s));
}

void WaitingClient::answer(const RelayedReply &reply)
{
    m_timer.stop();
    m_isServed = !hasGone();
    if (!m_isServed) {
        m_reply = reply;
    } else if (!m_hasBegun || reply.succeeded()) {
        sendWhole(*m_pipe, reply);
    } else if (m_isStreamed) {
        m_pipe->write(errorEvent(reply.body));
        m_pipe->end(ReplyPipe::State::Whole);
    } else {
        // It is too late for the status, so the client gets that when it tries again.
        m_pipe->end(ReplyPipe::State::BrokenOff);
        m_pipe->abandoned.request_stop();
        m_isServed = false;
        m_reply = reply;
    }
}

} // namespace reins
