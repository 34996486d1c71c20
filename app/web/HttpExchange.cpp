#include "web/HttpExchange.h"

#include <QNetworkReply>
#include <QRegularExpression>

namespace reins {

static QNetworkRequest routedRequest(const FetchRequest &request, const Route &route)
{
    QNetworkRequest routed(request.url);
    if (!route.address.isNull()) {
        // The name is not looked up again, since a second answer could differ from the one that was checked.
        QUrl byAddress = request.url;
        byAddress.setHost(route.address.toString());
        routed.setUrl(byAddress);
        routed.setRawHeader("Host", request.url.authority(QUrl::FullyEncoded).toLatin1());
        routed.setPeerVerifyName(request.url.host(QUrl::FullyEncoded));
    }
    routed.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    // HTTP/2 would send the address in place of the Host header.
    routed.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    // Our own size limit counts decompressed bytes.
    routed.setDecompressedSafetyCheckThreshold(64 * mebibyte);
    routed.setRawHeader("User-Agent", "Mozilla/5.0 (compatible; Reins/" REINS_VERSION ")");
    routed.setRawHeader("Accept", "text/html,application/xhtml+xml,*/*;q=0.8");
    if (!request.form.isEmpty())
        routed.setRawHeader("Content-Type", "application/x-www-form-urlencoded");
    for (const auto &[name, value] : request.headers)
        routed.setRawHeader(name, value);
    return routed;
}

/// Qt's own texts may quote the whole address.
static QString describeNetworkError(const QNetworkReply &reply)
{
    switch (reply.error()) {
    case QNetworkReply::ConnectionRefusedError:
        return "it refused the connection";
    case QNetworkReply::RemoteHostClosedError:
        return "it closed the connection too soon";
    case QNetworkReply::SslHandshakeFailedError:
        return "no secure connection could be made (" + reply.errorString() + ')';
    default:
        return reply.errorString().section('?', 0, 0);
    }
}

HttpExchange::HttpExchange(FetchRequest request, const Route &route, QDeadlineTimer deadline)
    : m_request(std::move(request))
    , m_response{.url = m_request.url}
{
    constexpr qint64 longestConnectMs = 10'000;
    m_manager.setProxy(route.proxy);
    const QNetworkRequest routed = routedRequest(m_request, route);
    m_reply = m_request.form.isEmpty() ? m_manager.get(routed) : m_manager.post(routed, m_request.form);

    m_timer.start(static_cast<int>(std::min(deadline.remainingTime(), longestConnectMs)));
    QObject::connect(&m_timer, &QTimer::timeout, &m_timer, [this] {
        const double seconds = std::chrono::duration<double>(m_request.timeLimit).count();
        const QString cause = m_reached ? QString("did not finish its answer in %1 s").arg(seconds)
                                        : QString("did not accept a connection in time");
        end(failure(QString("%1 %2.").arg(m_request.url.host(), cause)));
    });
    QObject::connect(m_reply, &QNetworkReply::requestSent, &m_timer, [this, deadline] {
        m_reached = true;
        m_timer.start(static_cast<int>(deadline.remainingTime()));
    });
    QObject::connect(m_reply, &QNetworkReply::metaDataChanged, &m_timer, [this] { readHead(); });
    QObject::connect(m_reply, &QNetworkReply::readyRead, &m_timer, [this] { readBody(); });
    QObject::connect(m_reply, &QNetworkReply::finished, &m_timer, [this] { finish(); });
}

HttpExchange::~HttpExchange()
{
    m_reply->disconnect(&m_timer);
    m_reply->abort();
}

Task<Result<Fetched>> HttpExchange::response(std::stop_token stop)
{
    const std::stop_callback onStop(stop, [this] { m_ended.complete(failure("Stopped.")); });
    const Result<> ended = co_await m_ended.future();
    if (!ended)
        co_return failure(ended.error());
    co_return Fetched(m_response);
}

void HttpExchange::readHead()
{
    static const QRegularExpression charset("charset\\s*=\\s*[\"']?([\\w.:-]+)");
    const QString type = QString::fromLatin1(m_reply->rawHeader("Content-Type")).toLower();
    m_response.status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    m_response.mediaType = type.section(';', 0, 0).section(',', 0, 0).trimmed();
    m_response.charset = charset.match(type).captured(1).toLatin1();
    m_response.location = m_response.status / 100 == 3 ? m_reply->rawHeader("Location") : QByteArray();
    if (!m_response.accepted() && !m_request.isService) {
        end({});
        return;
    }
    const Result<qint64> limit = m_request.sizeLimit(m_response.mediaType);
    m_sizeLimit = limit.value_or(0);
    if (!limit)
        end(failure(limit.error()));
    else if (m_reply->header(QNetworkRequest::ContentLengthHeader).toLongLong() > m_sizeLimit)
        refuseAsTooLarge();
}

void HttpExchange::readBody()
{
    constexpr qint64 blockSize = 65'536;
    while (m_reply->isOpen() && m_response.body.size() <= m_sizeLimit) {
        const QByteArray block = m_reply->read(blockSize);
        if (block.isEmpty())
            return;
        m_response.body += block;
    }
    if (m_response.body.size() > m_sizeLimit)
        refuseAsTooLarge();
}

void HttpExchange::finish()
{
    m_reached |= m_reply->error() == QNetworkReply::SslHandshakeFailedError;
    readBody();
    if (m_reply->error() == QNetworkReply::NoError || m_response.status >= 400)
        end({});
    else
        end(failure(
            QString("%1 could not be read: %2.").arg(m_request.url.host(), describeNetworkError(*m_reply))));
}

void HttpExchange::refuseAsTooLarge()
{
    end(failure(QString("The response is larger than the limit of %1 MiB.").arg(m_sizeLimit / mebibyte)));
}

void HttpExchange::end(const Result<> &outcome)
{
    m_timer.stop();
    m_reply->disconnect(&m_timer);
    m_ended.complete(outcome);
}

} // namespace reins
