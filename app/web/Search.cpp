#include "web/Search.h"

#include "web/AddressRule.h"
#include "web/SearchReplies.h"

#include <QDeadlineTimer>

namespace reins {

namespace {

/// One question to one service.
struct ServiceCall
{
    QString provider;
    Result<QString> address;
    /// Encoded.
    QByteArray parameters;
    Result<Findings> (*read)(const Fetched &) = nullptr;
    bool posted = false;
    QList<std::pair<QByteArray, QByteArray>> headers;
    QString key;
};

Result<QString> serviceAddress(const char *variable, const QString &usual)
{
    return qEnvironmentVariableIsEmpty(variable) ? usual : qEnvironmentVariable(variable);
}

ServiceCall withKey(ServiceCall call, const QString &key, const QString &variable)
{
    call.key = key;
    if (key.isEmpty())
        call.address = failure(
            QString("It needs a key, which the user can give in the settings or as %1.").arg(variable));
    return call;
}

Result<QString> searXngAddress(const QString &typed)
{
    if (typed.trimmed().isEmpty())
        return failure("The user has not given its address.");
    const Result<QUrl> url = parseWebAddress(typed);
    if (!url)
        return failure(url.error());
    const QString base = url->toString(QUrl::RemoveQuery);
    const QString bare = base.endsWith('/') ? base.chopped(1) : base;
    return bare.endsWith("/search") && url->path().size() > 1 ? bare : bare + "/search";
}

ServiceCall chosenCall(const QByteArray &query, const WebOptions &options, const Secrets &secrets)
{
    const QString braveKey = secrets.braveKey.trimmed();
    const QString serpApiKey = secrets.serpApiKey.trimmed();
    switch (options.search) {
    case SearchProvider::SearXng:
        return {"SearXNG", searXngAddress(options.searxngUrl), "format=json&q=" + query, readSearXngReply};
    case SearchProvider::Brave:
        return withKey(
            {.provider = "Brave",
             .address = serviceAddress("REINS_BRAVE_URL", "https://api.search.brave.com/res/v1/web/search"),
             .parameters = "text_decorations=false&count=8&q=" + query,
             .read = readBraveReply,
             .headers = {{"Accept", "application/json"},
                         {"X-Subscription-Token", braveKey.simplified().toUtf8()}}},
            braveKey, "BRAVE_API_KEY");
    case SearchProvider::SerpApi:
        return withKey({"SerpAPI", serviceAddress("REINS_SERPAPI_URL", "https://serpapi.com/search.json"),
                        "engine=google&q=" + query + "&api_key=" + QUrl::toPercentEncoding(serpApiKey),
                        readSerpApiReply},
                       serpApiKey, "SERPAPI_API_KEY");
    case SearchProvider::DuckDuckGo:
        break;
    }
    return {.provider = "DuckDuckGo",
            .address = serviceAddress("REINS_DUCKDUCKGO_URL", "https://html.duckduckgo.com/html/"),
            .parameters = "q=" + query + "&b=&kl=wt-wt",
            .read = readDuckDuckGoReply,
            .posted = true};
}

ServiceCall wikipediaCall(const QByteArray &query, const QString &contact)
{
    const QByteArray about =
        "a desktop workbench for LLM agents"
        + (contact.trimmed().isEmpty() ? QByteArray()
                                       : "; " + QUrl::toPercentEncoding(contact.simplified(), "@:/?=&+ "));
    return {.provider = "Wikipedia",
            .address = serviceAddress("REINS_WIKIPEDIA_URL", "https://en.wikipedia.org/w/api.php"),
            .parameters = "action=query&list=search&format=json&srlimit=8&srsearch=" + query,
            .read = readWikipediaReply,
            .headers = {{"User-Agent", "Reins/" REINS_VERSION " (" + about + ')'}}};
}

/// Keeps a service's words short, and free of the key, which an error may quote.
Result<Findings> tidiedFindings(Result<Findings> findings, const QString &key)
{
    constexpr qsizetype mostHits = 8;
    const auto tidy = [&key](QString text, qsizetype length) {
        if (!key.isEmpty())
            text.replace(key, "[key]").replace(QString::fromLatin1(QUrl::toPercentEncoding(key)), "[key]");
        return text.simplified().left(length);
    };
    if (!findings)
        return failure(tidy(findings.error(), 400));
    Findings kept{.answer = tidy(findings->answer, 1000)};
    for (const SearchHit &hit : std::as_const(findings->hits)) {
        if (hit.url.startsWith("http") && kept.hits.size() < mostHits)
            kept.hits.append({tidy(hit.title, 200), tidy(hit.url, 2000), tidy(hit.snippet, 400)});
    }
    return kept;
}

/// Services block those who ask several things at once, or who go on asking after a refusal.
struct Service
{
    /// It is completed when the search that was queued last has ended.
    std::shared_ptr<Completion<bool>> lastTurn;
    QDeadlineTimer rest;
};

/// All runs share it, since they share the engine's thread.
std::shared_ptr<Service> serviceAt(const QUrl &url)
{
    thread_local QHash<QUrl, std::shared_ptr<Service>> services;
    std::shared_ptr<Service> &service = services[url];
    if (!service)
        service = std::make_shared<Service>();
    return service;
}

Task<Result<Findings>> askInTurn(Service &service, FetchRequest request,
                                 Result<Findings> (*read)(const Fetched &), std::stop_token stop)
{
    using namespace std::chrono;
    constexpr seconds longestWait(10);
    constexpr minutes usualRest(5);
    for (bool again = false;; again = true) {
        const milliseconds left(service.rest.remainingTime());
        if (left > longestWait)
            co_return failure(QString("It has turned searches away, so it is left alone for another %1 s.")
                                  .arg(ceil<seconds>(left).count()));
        if (left > milliseconds(0))
            co_await sleepFor(left, stop);
        const FetchResult response = co_await fetch(request, stop);
        Result<Findings> findings = co_await inWorker(
            [response, read] { return response ? read(*response) : failure(response.error().message); });
        if (findings || !response
            || !(response->retryAfter || response->status == 429 || findings.error() == blockedAsAutomated))
            co_return findings;
        const milliseconds rest = std::min<milliseconds>(response->retryAfter.value_or(usualRest), hours(1));
        service.rest.setRemainingTime(rest);
        if (again || rest > longestWait)
            co_return findings;
    }
}

Task<SearchOutcome> askService(ServiceCall call, ApprovalRules rules, std::stop_token stop)
{
    const Result<QUrl> url = call.address ? parseWebAddress(*call.address) : failure(call.address.error());
    if (!url)
        co_return SearchOutcome{call.provider, failure(url.error())};
    FetchRequest request{.url = *url,
                         .rules = std::move(rules),
                         .sizeLimit = [](const QString &) { return 2 * mebibyte; },
                         .isService = true,
                         .headers = call.headers};
    request.headers.prepend({"User-Agent", "Reins/" REINS_VERSION});
    if (call.posted)
        request.form = call.parameters;
    else
        request.url.setQuery(QString::fromLatin1(call.parameters));
    const std::shared_ptr<Service> service = serviceAt(*url);
    const auto turn = std::make_shared<Completion<bool>>();
    if (const std::shared_ptr<Completion<bool>> before = std::exchange(service->lastTurn, turn))
        co_await before->future();
    const Result<Findings> findings = co_await askInTurn(*service, request, call.read, stop);
    turn->complete(true);
    co_return SearchOutcome{call.provider, tidiedFindings(findings, call.key)};
}

} // namespace

Task<SearchOutcome> searchWeb(QString query, WebOptions options, ApprovalRules rules, Secrets secrets,
                              std::stop_token stop)
{
    const QByteArray encoded = QUrl::toPercentEncoding(query);
    SearchOutcome outcome = co_await askService(chosenCall(encoded, options, secrets), rules, stop);
    if (outcome.findings || options.search != SearchProvider::DuckDuckGo || stop.stop_requested())
        co_return outcome;
    SearchOutcome fallback = co_await askService(wikipediaCall(encoded, options.contact), rules, stop);
    fallback.fallbackCause = outcome.findings.error();
    co_return fallback;
}

} // namespace reins
