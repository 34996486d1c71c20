#include "web/Route.h"

#include "http/HttpPool.h"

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
static QString describeNetworkError(const HttpOutcome &outcome)
{
    switch (outcome.error) {
    case QNetworkReply::ConnectionRefusedError:
        return "it refused the connection";
    case QNetworkReply::RemoteHostClosedError:
        return "it closed the connection too soon";
    case QNetworkReply::SslHandshakeFailedError:
        return "no secure connection could be made (" + outcome.errorText + ')';
    default:
        return outcome.errorText.section('?', 0, 0);
    }
}

/// Empty when a whole response came.
static QString problemOfFetch(const FetchRequest &request, const HttpOutcome &outcome, qint64 sizeLimit)
{
    const QString host = request.url.host();
    switch (outcome.end) {
    case HttpOutcome::End::Cancelled:
        return "Stopped.";
    case HttpOutcome::End::NoConnection:
        return QString("%1 did not accept a connection in time.").arg(host);
    case HttpOutcome::End::Silent:
        return QString("%1 did not finish its answer in %2 s.")
            .arg(host, QString::number(std::chrono::duration<double>(request.timeLimit).count()));
    case HttpOutcome::End::TooLarge:
        return QString("The response is larger than the limit of %1 MiB.").arg(sizeLimit / mebibyte);
    case HttpOutcome::End::Finished:
        break;
    }
    return outcome.error == QNetworkReply::NoError || outcome.status >= 300
               ? QString()
               : QString("%1 could not be read: %2.").arg(host, describeNetworkError(outcome));
}

static Fetched fetchedOfHead(const QUrl &url, const HttpOutcome &head)
{
    static const QRegularExpression charset("charset\\s*=\\s*[\"']?([\\w.:-]+)");
    const QString type = QString::fromLatin1(head.header("Content-Type")).toLower();
    return {.url = url,
            .status = head.status,
            .mediaType = type.section(';', 0, 0).section(',', 0, 0).trimmed(),
            .charset = charset.match(type).captured(1).toLatin1(),
            .location = head.status / 100 == 3 ? head.header("Location") : QByteArray(),
            .retryAfter = head.retryAfter()};
}

Task<Result<Fetched>> fetchByRoutes(FetchRequest request, QList<Route> routes, QDeadlineTimer deadline,
                                    std::stop_token stop)
{
    Fetched fetched;
    Result<qint64> sizeLimit = 0;
    HttpCall call{.body = request.form,
                  .connectTime = std::chrono::seconds(10),
                  .firstByteTime = request.timeLimit,
                  .deadline = deadline,
                  .maxRedirects = 0};
    call.receiveHead = [&](const HttpOutcome &head) -> std::optional<qint64> {
        fetched = fetchedOfHead(request.url, head);
        if (!fetched.accepted() && !request.isService)
            return std::nullopt;
        sizeLimit = request.sizeLimit(fetched.mediaType);
        return sizeLimit ? std::optional(*sizeLimit) : std::nullopt;
    };
    call.receive = [&](const QByteArray &bytes) {
        fetched.body += bytes;
        return request.timeLimit;
    };

    HttpOutcome outcome;
    for (const Route &route : std::as_const(routes)) {
        HttpPool pool(route.proxy);
        call.request = routedRequest(request, route);
        outcome = co_await pool.send(call, stop);
        const bool reached = outcome.reachedServer || outcome.error == QNetworkReply::SslHandshakeFailedError;
        if (reached || outcome.status > 0 || stop.stop_requested() || deadline.hasExpired())
            break;
    }
    if (!sizeLimit)
        co_return failure(sizeLimit.error());
    if (const QString problem = problemOfFetch(request, outcome, *sizeLimit); !problem.isEmpty())
        co_return failure(problem);
    // That of an error does not pass through receive.
    fetched.body += outcome.body;
    co_return fetched;
}

} // namespace reins
