#include "http/HttpPool.h"

#include "util/System.h"

#include <QDateTime>
#include <QHostAddress>
#include <QTimer>

namespace reins {
namespace {

/// Qt sends a POST again, unasked, when a connection closes without an answer, unless it cannot rewind the
/// body. A second request may be a second bill.
class OneWayBody : public QIODevice
{
public:
    /// It has no bytes to give until `isReleased` says so.
    OneWayBody(QByteArray bytes, std::function<bool()> isReleased)
        : m_bytes(std::move(bytes))
        , m_isReleased(std::move(isReleased))
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    [[nodiscard]] bool isSequential() const override { return true; }
    [[nodiscard]] qint64 bytesAvailable() const override { return m_bytes.size() - m_read; }
    bool reset() override { return false; }

protected:
    qint64 readData(char *data, qint64 room) override
    {
        if (m_read == 0 && !m_isReleased())
            return 0;
        const qint64 count = std::min(room, m_bytes.size() - m_read);
        std::copy_n(m_bytes.constData() + m_read, count, data);
        m_read += count;
        return count > 0 ? count : -1;
    }

    qint64 writeData(const char * /*data*/, qint64 /*size*/) override { return -1; }

private:
    QByteArray m_bytes;
    qint64 m_read = 0;
    std::function<bool()> m_isReleased;
};

/// Qt writes a long body in pieces and leaves Nagle's algorithm on, so the last piece may wait 40 ms for the
/// server's delayed acknowledgement. It gives no access to its socket either.
void avoidDelayedAck(QNetworkReply *reply, qsizetype bodySize)
{
    constexpr qsizetype writtenAtOnce = 15'000;
    if (bodySize <= writtenAtOnce)
        return;
    const int port = reply->url().port(reply->url().scheme() == "https" ? 443 : 80);
    QObject::connect(reply, &QNetworkReply::requestSent, reply, [port] { sendWithoutDelayTo(port); });
}

QNetworkReply *startReply(QNetworkAccessManager &manager, const HttpCall &call,
                          const std::function<bool()> &releasesBody)
{
    QNetworkRequest request = call.request;
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    if (call.body.isEmpty())
        return call.method.isEmpty() || call.method == "GET"
                   ? manager.get(request)
                   : manager.sendCustomRequest(request, call.method);
    request.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    request.setHeader(QNetworkRequest::ContentLengthHeader, call.body.size());
    auto *body = new OneWayBody(call.body, releasesBody);
    QNetworkReply *reply = call.method.isEmpty() || call.method == "POST"
                               ? manager.post(request, body)
                               : manager.sendCustomRequest(request, call.method, body);
    body->setParent(reply);
    avoidDelayedAck(reply, call.body.size());
    return reply;
}

/// Follows one reply until it ends, falls silent, grows too large or has given enough.
class ReplyWatcher
{
public:
    ReplyWatcher(QNetworkAccessManager &manager, const HttpCall &call)
        : m_call(call)
        , m_maxBytes(call.maxBytes)
    {
        // The reply, and with it the body, may outlive this.
        QNetworkReply *reply = m_reply =
            startReply(manager, call, [this, alive = QPointer(&m_timer)] { return alive && releasesBody(); });
        // A slow disk then slows a download, and does not fill the memory.
        reply->setReadBufferSize(qint64{4} * 1024 * 1024);
        m_timer.setSingleShot(true);
        wait(call.connectTime);
        QObject::connect(&m_timer, &QTimer::timeout, &m_timer, [this] { timeOut(); });
        QObject::connect(reply, &QNetworkReply::requestSent, &m_timer, [this] {
            if (!std::exchange(m_outcome.reachedServer, true))
                wait(m_call.firstByteTime);
        });
        if (call.receiveHead)
            QObject::connect(reply, &QNetworkReply::metaDataChanged, &m_timer, [this] { readHead(); });
        QObject::connect(reply, &QNetworkReply::readyRead, &m_timer, [this] { read(); });
        QObject::connect(reply, &QNetworkReply::finished, &m_timer, [this] {
            read();
            end(HttpOutcome::End::Finished);
        });
    }

    [[nodiscard]] QNetworkReply *reply() const { return m_reply; }
    [[nodiscard]] QFuture<HttpOutcome::End> ended() const { return m_ended.future(); }
    /// Safe on any thread.
    void cancel() { m_ended.complete(HttpOutcome::End::Cancelled); }

    HttpOutcome detach(HttpOutcome::End end)
    {
        m_reply->disconnect(&m_timer);
        m_outcome.end = end;
        m_outcome.headers = m_reply->rawHeaderPairs();
        m_outcome.error = endedByClosing() ? QNetworkReply::NoError : m_reply->error();
        m_outcome.errorText = m_reply->errorString();
        return m_outcome;
    }

private:
    bool releasesBody()
    {
        if (!m_isOver && m_call.maySendBody && !m_call.maySendBody())
            end(HttpOutcome::End::Cancelled);
        // To give up now, and try again, would send the body twice.
        if (!m_isOver)
            wait(m_call.connectTime);
        return !m_isOver;
    }

    /// While this thread was busy, for example waiting for the journal, the server could not be heard.
    void timeOut()
    {
        constexpr std::chrono::milliseconds lateness{200};
        if ((m_due + lateness).hasExpired() && !m_call.deadline.hasExpired())
            wait(m_call.connectTime);
        else
            end(m_outcome.reachedServer ? HttpOutcome::End::Silent : HttpOutcome::End::NoConnection);
    }

    /// A body of no stated length ends when the server closes. Qt 6.4 takes that for a failure if the head,
    /// the body and the close arrive together.
    [[nodiscard]] bool endedByClosing() const
    {
        const bool closed = m_reply->error() == QNetworkReply::RemoteHostClosedError
                            || m_reply->error() == QNetworkReply::ContentReSendError;
        return closed && m_received > 0 && !m_reply->hasRawHeader("Content-Length")
               && !m_reply->hasRawHeader("Transfer-Encoding");
    }

    void wait(std::chrono::milliseconds silence)
    {
        const QDeadlineTimer &deadline = m_call.deadline;
        m_timer.start(deadline.isForever()
                          ? silence
                          : std::min(silence, std::chrono::milliseconds(deadline.remainingTime())));
        m_due.setRemainingTime(m_timer.remainingTimeAsDuration());
    }

    void readHead()
    {
        m_outcome.status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        m_outcome.headers = m_reply->rawHeaderPairs();
        const std::optional<qint64> wanted = m_call.receiveHead(m_outcome);
        m_maxBytes = wanted.value_or(0);
        if (!wanted)
            end(HttpOutcome::End::Finished);
        else if (m_reply->header(QNetworkRequest::ContentLengthHeader).toLongLong() > m_maxBytes)
            end(HttpOutcome::End::TooLarge);
    }

    /// In blocks, since a few compressed bytes can stand for any number.
    void read()
    {
        constexpr qint64 blockSize = 65'536;
        m_outcome.status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        while (!m_isOver && m_reply->isOpen()) {
            const QByteArray block = m_reply->read(blockSize);
            if (block.isEmpty())
                return;
            take(block);
        }
    }

    void take(const QByteArray &bytes)
    {
        m_outcome.reachedServer = true;
        m_received += bytes.size();
        if (m_received > m_maxBytes) {
            end(HttpOutcome::End::TooLarge);
        } else if (m_call.deadline.hasExpired()) {
            end(HttpOutcome::End::Silent);
        } else if (!m_outcome.accepted() || !m_call.receive) {
            m_outcome.body += bytes;
            wait(m_call.connectTime);
        } else if (const HttpCall::Timeout timeout = m_call.receive(bytes)) {
            wait(*timeout);
        } else {
            end(HttpOutcome::End::Finished);
        }
    }

    void end(HttpOutcome::End how)
    {
        m_isOver = true;
        m_timer.stop();
        m_reply->disconnect(&m_timer);
        m_ended.complete(how);
    }

    QNetworkReply *m_reply = nullptr;
    const HttpCall &m_call;
    QTimer m_timer;
    QDeadlineTimer m_due;
    Completion<HttpOutcome::End> m_ended;
    HttpOutcome m_outcome;
    qint64 m_maxBytes;
    qint64 m_received = 0;
    bool m_isOver = false;
};

/// Deleting a reply closes its connection. abort() would also give it an error, and Qt warns if another is on
/// its way from the HTTP thread.
void discardReply(QNetworkReply *reply)
{
    if (reply != nullptr)
        reply->deleteLater();
}

/// A server may close a kept connection just as a request takes it, and Qt may close a new one on behalf of a
/// request that was cancelled. If not a byte was sent, another try cannot do anything twice.
bool closedBeforeSending(const HttpOutcome &outcome)
{
    return outcome.end == HttpOutcome::End::Finished && outcome.error == QNetworkReply::ContentReSendError
           && !outcome.reachedServer;
}

bool isSameServer(const QUrl &left, const QUrl &right)
{
    return left.scheme() == right.scheme() && left.host() == right.host() && left.port() == right.port();
}

} // namespace

QByteArray HttpOutcome::header(const char *name) const
{
    for (const auto &[key, value] : headers) {
        if (key.compare(name, Qt::CaseInsensitive) == 0)
            return value;
    }
    return {};
}

std::optional<std::chrono::milliseconds> HttpOutcome::retryAfter() const
{
    const auto bounded = [](double ms) { return std::chrono::milliseconds(qRound64(qBound(0.0, ms, 1e12))); };
    bool isNumber = false;
    if (const double ms = header("Retry-After-Ms").toDouble(&isNumber); isNumber)
        return bounded(ms);
    QByteArray after = header("Retry-After");
    if (const double seconds = after.toDouble(&isNumber); isNumber)
        return bounded(seconds * 1000);
    const auto date =
        QDateTime::fromString(QString::fromLatin1(after.replace("GMT", "+0000")), Qt::RFC2822Date);
    if (!date.isValid())
        return std::nullopt;
    return bounded(static_cast<double>(QDateTime::currentDateTimeUtc().msecsTo(date)));
}

bool isLoopback(const QUrl &url)
{
    // Servers print the address that they listen on, which may be 0.0.0.0, and people paste it.
    const QHostAddress address(url.host());
    return url.host() == "localhost" || address.isLoopback() || address == QHostAddress::AnyIPv4
           || address == QHostAddress::AnyIPv6;
}

Task<HttpOutcome> HttpPool::send(HttpCall call, std::stop_token stop)
{
    for (int redirects = 0;; ++redirects) {
        HttpOutcome outcome = co_await sendOnce(call, stop);
        constexpr int mostConnections = 3;
        for (int tried = 1; tried < mostConnections && closedBeforeSending(outcome); ++tried)
            outcome = co_await sendOnce(call, stop);
        const QByteArray location = outcome.header("Location");
        if (outcome.status / 100 != 3 || location.isEmpty() || redirects == call.maxRedirects)
            co_return outcome;
        const QUrl target = call.request.url().resolved(QUrl::fromEncoded(location));
        const bool noLessSafe = target.scheme() == "https" || target.scheme() == call.request.url().scheme();
        if (!isSameServer(target, call.request.url()) && !(call.mayLeaveServer && noLessSafe))
            co_return outcome;
        call.request.setUrl(target);
    }
}

Task<HttpOutcome> HttpPool::sendOnce(HttpCall call, std::stop_token stop)
{
    if (stop.stop_requested())
        co_return HttpOutcome{.end = HttpOutcome::End::Cancelled};
    Lane &lane = laneFor(call.request.url());
    ReplyWatcher watcher(lane.manager, call);
    QNetworkReply *reply = watcher.reply();
    const std::stop_callback onStop(stop, [&watcher] { watcher.cancel(); });
    ++lane.active;
    const HttpOutcome::End end = co_await watcher.ended();
    --lane.active;

    HttpOutcome outcome = watcher.detach(end);
    if (end == HttpOutcome::End::Finished && reply->isRunning()) {
        discardReply(std::exchange(lane.draining, reply));
        QTimer::singleShot(std::chrono::milliseconds(500), reply, [reply] { discardReply(reply); });
    } else {
        discardReply(reply);
    }
    co_return outcome;
}

HttpPool::Lane &HttpPool::laneFor(const QUrl &url)
{
    // The sixth connection is for the response that is draining.
    constexpr int maxActive = 5;
    const bool loopback = isLoopback(url);
    for (Lane &lane : m_lanes) {
        if (lane.loopback == loopback && lane.active < maxActive)
            return lane;
    }
    Lane &lane = m_lanes.emplace_back();
    lane.loopback = loopback;
    if (m_proxy || loopback)
        lane.manager.setProxy(m_proxy.value_or(QNetworkProxy::NoProxy));
    return lane;
}

} // namespace reins
