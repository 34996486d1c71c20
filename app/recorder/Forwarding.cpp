#include "recorder/Forwarding.h"

#include "util/Json.h"
#include "util/Tr.h"

namespace reins {

static HttpHeaders endToEnd(HttpHeaders headers)
{
    static const QByteArrayList ofOneConnection{
        "connection", "keep-alive",          "transfer-encoding", "te",   "trailer",
        "upgrade",    "proxy-authorization", "proxy-connection",  "host", "expect"};
    headers.removeIf([](const auto &header) { return ofOneConnection.contains(header.first.toLower()); });
    return headers;
}

static QNetworkRequest upstreamRequestOf(const IncomingRequest &incoming, const QUrl &url)
{
    QNetworkRequest request(url);
    for (const auto &[name, value] : endToEnd(incoming.headers))
        request.setRawHeader(
            name, request.hasRawHeader(name) ? QByteArray(request.rawHeader(name) + ", " + value) : value);
    if (!incoming.body.isEmpty() && !request.hasRawHeader("Content-Type"))
        request.setRawHeader("Content-Type", "application/json");
    // A compressed reply could be passed on, but not read.
    request.setRawHeader("Accept-Encoding", "identity");
    for (const auto attribute :
         {QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::CookieSaveControlAttribute})
        request.setAttribute(attribute, QNetworkRequest::Manual);
    return request;
}

void refuseRequest(ReplyPipe &pipe, int status, const QString &message)
{
    pipe.begin({status, {{"Content-Type", "application/json"}}});
    pipe.write(toJsonText(
        QJsonObject{{"type", "error"}, {"error", QJsonObject{{"type", "api_error"}, {"message", message}}}}));
    pipe.end(ReplyPipe::State::Whole);
}

Task<RelayedReply> relayRequest(HttpPool &pool, IncomingRequest request, QUrl url,
                                std::shared_ptr<ReplyPipe> pipe)
{
    // The program has its own patience, and closes the connection when that ends.
    static constexpr std::chrono::hours untilAbandoned(24);
    static constexpr qint64 mostBytes = qint64{LoopbackServer::largestBodyMiB} * 1024 * 1024;
    constexpr int badGateway = 502;

    const auto passHead = [&pipe](const HttpOutcome &head) {
        if (head.status >= 200)
            pipe->begin({head.status, endToEnd(head.headers)});
        return std::optional(mostBytes);
    };
    const auto passBytes = [&](const QByteArray &bytes) {
        pipe->write(bytes);
        return HttpCall::Timeout(untilAbandoned);
    };
    const HttpCall call{.request = upstreamRequestOf(request, url),
                        .body = request.body,
                        .connectTime = untilAbandoned,
                        .firstByteTime = untilAbandoned,
                        .maxBytes = mostBytes,
                        .maxRedirects = 0,
                        .receiveHead = passHead,
                        .receive = passBytes,
                        .method = request.method};
    const HttpOutcome outcome = co_await pool.send(call, pipe->abandoned.get_token());
    QString problem;
    const QString server = url.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery);
    if (outcome.end == HttpOutcome::End::Cancelled)
        problem = Tr::tr("The program stopped waiting for the reply.");
    else if (outcome.status == 0)
        problem = Tr::tr("Reins got no answer from %1: %2")
                      .arg(server, QString(outcome.errorText).remove(url.toString()));
    else if (outcome.end != HttpOutcome::End::Finished
             || (outcome.error != QNetworkReply::NoError
                 && outcome.error <= QNetworkReply::UnknownNetworkError))
        problem = Tr::tr("The reply from %1 broke off.").arg(server);

    if (outcome.status == 0) {
        refuseRequest(*pipe, badGateway, problem);
    } else {
        passHead(outcome);
        pipe->write(outcome.body);
        pipe->end(problem.isEmpty() ? ReplyPipe::State::Whole : ReplyPipe::State::BrokenOff);
    }
    RelayedReply relayed = pipe->soFar();
    relayed.problem = problem;
    co_return relayed;
}

} // namespace reins
