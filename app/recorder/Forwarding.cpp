#include "recorder/Forwarding.h"

#include "llm/Protocol.h"
#include "llm/WireFormat.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins {

static QByteArrayList credentialHeaders()
{
    return {"authorization", "x-api-key", "api-key"};
}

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
    HttpHeaders headers = endToEnd(incoming.headers);
    // The user may have edited the body.
    headers.removeIf([](const auto &header) { return header.first.toLower() == "content-length"; });
    for (const auto &[name, value] : std::as_const(headers))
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

RelayedReply refusalOf(int status, const QString &message)
{
    const QJsonObject error{{"type", "api_error"}, {"message", message}};
    return {.status = status,
            .body = toJsonText(QJsonObject{{"type", "error"}, {"error", error}}),
            .headers = {{"Content-Type", "application/json"}}};
}

void nameCalls(QList<ToolCall> &calls)
{
    for (ToolCall &call : calls)
        call.id = call.id.isEmpty() ? newWireId("call_") : call.id;
}

RelayedReply writtenReply(ChatReply reply, const ChatRequest &request)
{
    constexpr int ok = 200;
    nameCalls(reply.calls);
    return {.status = ok,
            .body = protocolOf(request.dialect.api).writeReply(reply, request),
            .headers = {{"Content-Type", isStreamed(request) ? "text/event-stream" : "application/json"}}};
}

void sendWhole(ReplyPipe &pipe, RelayedReply reply)
{
    reply.headers.removeIf([](const auto &header) { return header.first.toLower() == "content-length"; });
    pipe.begin({reply.status, reply.headers});
    pipe.write(reply.body);
    pipe.end(reply.succeeded() && !reply.problem.isEmpty() ? ReplyPipe::State::BrokenOff
                                                           : ReplyPipe::State::Whole);
}

std::optional<RelayedReply> refusalOfUnfit(const IncomingRequest &request)
{
    constexpr int contentTooLarge = 413;
    constexpr int upgradeRequired = 426;
    if (request.isTooLarge)
        return refusalOf(
            contentTooLarge,
            Tr::tr("Reins passes on requests of up to %1 MiB.").arg(LoopbackServer::largestBodyMiB));
    // Codex takes this status for a hint to use plain HTTP.
    if (request.header("Upgrade").toLower() == "websocket")
        return refusalOf(upgradeRequired, Tr::tr("Reins does not record WebSockets."));
    return std::nullopt;
}

IncomingRequest withCredentialsOf(const QNetworkRequest &own, IncomingRequest request)
{
    request.headers.removeIf(
        [](const auto &header) { return credentialHeaders().contains(header.first.toLower()); });
    for (const QByteArray &name : own.rawHeaderList()) {
        if (request.header(name).isEmpty())
            request.headers.emplaceBack(name, own.rawHeader(name));
    }
    return request;
}

RelayedReply withoutKeys(RelayedReply reply, const QStringList &keys)
{
    // Local servers are given a word such as "none".
    constexpr qsizetype shortestSecret = 7;
    for (const QString &key : keys) {
        if (key.size() >= shortestSecret && !reply.succeeded())
            reply.body.replace(key.toUtf8(), "[key]");
    }
    return reply;
}

QStringList credentialsOf(const IncomingRequest &request)
{
    QStringList keys;
    for (const QByteArray &name : credentialHeaders()) {
        if (const QByteArray value = request.header(name); !value.isEmpty())
            keys.append(QString::fromLatin1(value).section(u' ', -1));
    }
    return keys;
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
        sendWhole(*pipe, refusalOf(badGateway, problem));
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
