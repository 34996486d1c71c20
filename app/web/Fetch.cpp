#include "web/Fetch.h"

#include "web/AddressRule.h"
#include "web/Route.h"

#include <QHostInfo>
#include <QTimer>

namespace reins {

namespace {

/// Empty when the name is not found in time.
Task<QList<QHostAddress>> lookUpHost(QString host, QDeadlineTimer deadline, std::stop_token stop)
{
    if (const QHostAddress literal(host); !literal.isNull())
        co_return QList{literal};
    Completion<QList<QHostAddress>> found;
    QObject owner;
    QHostInfo::lookupHost(host, &owner,
                          [&found](const QHostInfo &info) { found.complete(info.addresses()); });
    QTimer::singleShot(static_cast<int>(deadline.remainingTime()), &owner, [&found] { found.complete({}); });
    const std::stop_callback onStop(stop, [&found] { found.complete({}); });
    co_return co_await found.future();
}

using Routes = std::expected<QList<Route>, FetchFailure>;

std::unexpected<FetchFailure> fetchFailure(const QString &message, const QString &refusedHost = {})
{
    return std::unexpected(FetchFailure{message, refusedHost});
}

Task<Routes> findRoutes(FetchRequest request, QDeadlineTimer deadline, std::stop_token stop)
{
    const QUrl url = request.url;
    if (request.rules.denies(url))
        co_return fetchFailure(QString("The user has denied the host %1.").arg(url.host()));
    const QList<QHostAddress> addresses = co_await lookUpHost(url.host(), deadline, stop);
    if (stop.stop_requested())
        co_return fetchFailure("Stopped.");

    const bool local = !std::ranges::all_of(addresses, isPublicAddress);
    if (local && !request.isService && !request.rules.allows(url))
        co_return fetchFailure(
            hostWithPort(url)
                + " is a local or private address. It can be read only if the user allows that host.",
            hostWithPort(url));
    if (!local) {
        const QList<QNetworkProxy> proxies =
            co_await inWorker([url] { return QNetworkProxyFactory::proxyForQuery(QNetworkProxyQuery(url)); });
        if (!proxies.isEmpty() && proxies.first().type() != QNetworkProxy::NoProxy)
            co_return QList{Route{.proxy = proxies.first()}};
    }
    if (addresses.isEmpty())
        co_return fetchFailure(QString("The host %1 was not found.").arg(url.host()));

    QList<Route> routes;
    for (const QHostAddress &address : addresses)
        routes.append({.address = address});
    // Where IPv6 is set up but broken, each try would use up the time to connect.
    std::ranges::sort(routes, {}, [](const Route &route) { return route.address.protocol(); });
    co_return routes;
}

Task<FetchResult> fetchOneHop(FetchRequest request, QDeadlineTimer deadline, std::stop_token stop)
{
    const Routes routes = co_await findRoutes(request, deadline, stop);
    if (!routes)
        co_return std::unexpected(routes.error());
    const Result<Fetched> response = co_await fetchByRoutes(request, *routes, deadline, stop);
    co_return response ? FetchResult(*response) : fetchFailure(response.error());
}

bool staysWithService(const QUrl &from, const QUrl &to)
{
    const bool upgraded = from.scheme() == "http" && to.scheme() == "https" && to.port() == -1;
    return from.host() == to.host()
           && (upgraded || (from.scheme() == to.scheme() && from.port() == to.port()));
}

} // namespace

Task<FetchResult> fetch(FetchRequest request, std::stop_token stop)
{
    constexpr int mostRedirects = 10;
    const QDeadlineTimer deadline(request.timeLimit);
    for (int redirects = 0; redirects <= mostRedirects; ++redirects) {
        FetchResult response = co_await fetchOneHop(request, deadline, stop);
        if (!response && redirects > 0)
            co_return fetchFailure("After a redirect: " + response.error().message);
        if (!response || response->location.isEmpty())
            co_return response;

        const QUrl location = request.url.resolved(QUrl(QString::fromUtf8(response->location)));
        const Result<QUrl> next = parseWebAddress(location.toString(QUrl::FullyEncoded));
        if (!next)
            co_return fetchFailure("After a redirect: " + next.error());
        if (request.isService && !staysWithService(request.url, *next))
            co_return fetchFailure(QString("It redirects to another server, %1.").arg(next->authority()));
        request.url = *next;
        if (response->status != 307 && response->status != 308)
            request.form.clear();
    }
    co_return fetchFailure(
        QString("The address redirects in a loop, or more than %1 times.").arg(mostRedirects));
}

Task<Result<>> checkDestination(QUrl url, ApprovalRules rules, std::stop_token stop)
{
    const FetchRequest request{.url = std::move(url), .rules = std::move(rules)};
    const Routes routes = co_await findRoutes(request, QDeadlineTimer(request.timeLimit), stop);
    if (!routes)
        co_return failure(routes.error().message);
    co_return Result<>();
}

} // namespace reins
