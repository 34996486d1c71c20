#pragma once

#include "util/Async.h"

#include <QDeadlineTimer>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QPointer>

#include <functional>
#include <list>
#include <optional>

namespace reins {

struct HttpOutcome;

struct HttpCall
{
    /// How much longer the server may be silent, or nothing when the caller has all that it needs.
    using Timeout = std::optional<std::chrono::milliseconds>;

    QNetworkRequest request;
    /// Posted, unless it is empty.
    QByteArray body;
    std::chrono::milliseconds connectTime{};
    std::chrono::milliseconds firstByteTime{};
    /// For the whole of it, however lively the server is.
    QDeadlineTimer deadline = QDeadlineTimer::Forever;
    /// Once decompressed.
    qint64 maxBytes = 0;
    int maxRedirects = 3;
    /// Follow a redirect to another server too, though not from https to http. Only for a request with no
    /// key.
    bool mayLeaveServer = false;
    /// Optional. Sees the status and headers, and gives what takes the place of maxBytes, or nothing to leave
    /// the body unread.
    std::function<std::optional<qint64>(const HttpOutcome &head)> receiveHead;
    /// Takes the body of a 2xx response as it arrives. Without it, the body is kept in the outcome.
    std::function<Timeout(const QByteArray &)> receive;
    /// Empty for GET, or with a body for POST.
    QByteArray method;
    /// Optional. It is called before the first byte of the body leaves, and cancels the call by giving false.
    std::function<bool()> maySendBody;
};

struct HttpOutcome
{
    enum class End : quint8 { Finished, Cancelled, NoConnection, Silent, TooLarge };

    End end = End::Finished;
    /// The request was sent.
    bool reachedServer = false;
    /// 0 when no response began.
    int status = 0;
    QList<QNetworkReply::RawHeaderPair> headers;
    QByteArray body;
    QNetworkReply::NetworkError error = QNetworkReply::NoError;
    QString errorText;

    [[nodiscard]] bool accepted() const { return status >= 200 && status < 300; }
    [[nodiscard]] QByteArray header(const char *name) const;
    /// The wait that its headers ask for.
    [[nodiscard]] std::optional<std::chrono::milliseconds> retryAfter() const;
};

bool isLoopback(const QUrl &url);

/// All of Reins's HTTP goes through one of these. It sends each request once, over connections that are kept.
/// A redirect is followed only within the same server, so headers reach no other.
/// Use it on one thread, and keep it until its tasks have ended.
class HttpPool
{
public:
    /// The system's proxy serves every host but this computer.
    HttpPool() = default;
    /// This proxy, which may be none, serves every host.
    explicit HttpPool(const QNetworkProxy &proxy)
        : m_proxy(proxy)
    {
    }

    Task<HttpOutcome> send(HttpCall call, std::stop_token stop);

private:
    /// A manager queues requests beyond six to a host, so more runs than that need more managers.
    struct Lane
    {
        QNetworkAccessManager manager;
        bool loopback = false;
        int active = 0;
        /// A response that is no longer needed, left to end so that its connection can be used again.
        QPointer<QNetworkReply> draining;
    };

    Task<HttpOutcome> sendOnce(HttpCall call, std::stop_token stop);
    Lane &laneFor(const QUrl &url);

    std::optional<QNetworkProxy> m_proxy;
    std::list<Lane> m_lanes;
};

} // namespace reins
