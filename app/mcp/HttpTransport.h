#pragma once

#include "http/HttpPool.h"
#include "llm/SseParser.h"
#include "mcp/Transport.h"

#include <list>

namespace reins::mcp {

/// Streamable HTTP: one POST a message, answered with JSON or with a stream of events.
class HttpTransport : public Transport
{
public:
    HttpTransport(QUrl url, Headers headers);

    [[nodiscard]] bool isOpen() const override { return true; }
    Task<Answer> exchange(Outgoing request, std::stop_token stop) override;
    Task<> notify(Outgoing notification) override;
    /// Ends the session, if the server keeps one.
    Task<> close() override;

private:
    /// The body of one response, as it arrives.
    struct Incoming
    {
        qint64 id = 0;
        /// JSON, or as much of a stream as shows that it is not.
        QByteArray body;
        bool isStream = false;
        SseParser stream;
        std::optional<Answer> answer;
    };

    [[nodiscard]] QNetworkRequest requestWith(const Headers &headers) const;
    Task<HttpOutcome> post(Outgoing outgoing, Incoming &incoming, std::stop_token stop);
    void receive(Incoming &incoming, const QByteArray &bytes);
    void readMessage(Incoming &incoming, const QByteArray &text);
    [[nodiscard]] Answer refusalOf(const HttpOutcome &outcome) const;
    [[nodiscard]] Answer failureOf(const HttpOutcome &outcome) const;

    QUrl m_url;
    Headers m_headers;
    QByteArray m_session;
    QByteArray m_version;
    HttpPool m_pool;
    /// Our replies to the server's own requests.
    std::list<Task<>> m_replies;
};

} // namespace reins::mcp
