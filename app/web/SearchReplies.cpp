#include "web/SearchReplies.h"

#include "util/Json.h"
#include "web/Html.h"

#include <QJsonDocument>
#include <QUrlQuery>

namespace reins {

namespace {

QString withoutMarkup(const QString &html)
{
    constexpr qsizetype longestSnippet = 5000;
    return HtmlDocument(html.left(longestSnippet).toUtf8()).root().text();
}

std::unexpected<QString> statusFailure(const Fetched &response, const QString &detail = {})
{
    const QString limited = response.status == 429 ? QString(" (too many requests)") : QString();
    return failure(QString("It answered HTTP %1%2. %3")
                       .arg(QString::number(response.status), limited, detail)
                       .trimmed());
}

Result<QJsonValue> serviceJson(const Fetched &response)
{
    const QJsonDocument document = QJsonDocument::fromJson(response.body);
    const QJsonValue error = document["error"];
    const QString detail =
        error.toString(error["detail"].toString(error["info"].toString(error["code"].toString())));
    if (!response.accepted())
        return statusFailure(response, detail);
    if (!document.isObject())
        return failure("Its answer is not the JSON that was expected.");
    // SerpAPI reports finding nothing as an error of a search that succeeded.
    if (!detail.isEmpty() && document["search_metadata"]["status"].toString() != "Success")
        return failure(detail);
    return QJsonValue(document.object());
}

QList<SearchHit> hitsOfJson(const QJsonValue &list, const QString &urlKey, const QString &snippetKey)
{
    QList<SearchHit> hits;
    for (const QJsonValue item : list.toArray())
        hits.append({item["title"].toString(), item[urlKey].toString(), item[snippetKey].toString()});
    return hits;
}

QString firstNonEmptyText(std::initializer_list<QJsonValue> values)
{
    for (const QJsonValue &value : values) {
        if (!value.toString().isEmpty())
            return value.toString();
    }
    return {};
}

std::optional<SearchHit> duckDuckGoHit(HtmlNode result)
{
    const QList<HtmlNode> links = result.withClass("result__a");
    if (links.isEmpty() || result.hasClass("result--ad"))
        return std::nullopt;
    QUrl url(links.first().attribute("href"));
    if (const QUrlQuery query(url); url.path() == "/l/" && query.hasQueryItem("uddg"))
        url = QUrl(query.queryItemValue("uddg", QUrl::FullyDecoded));
    if (url.path() == "/y.js")
        return std::nullopt;
    const QList<HtmlNode> snippets = result.withClass("result__snippet");
    return SearchHit{links.first().text(), url.toString(QUrl::EncodeSpaces),
                     snippets.isEmpty() ? QString() : snippets.first().text()};
}

} // namespace

Result<Findings> readDuckDuckGoReply(const Fetched &response)
{
    const HtmlDocument document(response.body);
    Findings findings;
    bool challenged = response.status == 202 || response.status == 403;
    bool isResultPage = false;
    document.root().walk([&](HtmlNode node) {
        challenged |=
            node.attribute("id") == "challenge-form" || node.attribute("class").contains("anomaly-modal");
        isResultPage |= node.attribute("id") == "links" || node.hasClass("no-results");
        if (node.attribute("id") == "zero_click_abstract")
            findings.answer = node.text();
        return true;
    });
    if (challenged)
        return failure(blockedAsAutomated);
    if (!response.accepted())
        return statusFailure(response);
    for (const HtmlNode result : document.root().withClass("web-result")) {
        if (const std::optional<SearchHit> hit = duckDuckGoHit(result))
            findings.hits.append(*hit);
    }
    if (findings.hits.isEmpty() && !isResultPage)
        return failure("Its answer is not a page of results.");
    return findings;
}

Result<Findings> readWikipediaReply(const Fetched &response)
{
    const Result<QJsonValue> reply = serviceJson(response);
    if (!reply)
        return failure(reply.error());
    const QJsonValue &json = *reply;
    if (!json["query"]["search"].isArray())
        return failure("Its answer has no list of results.");
    Findings findings{.hits = hitsOfJson(json["query"]["search"], "title", "snippet")};
    for (SearchHit &hit : findings.hits) {
        QUrl article = response.url.adjusted(QUrl::RemoveQuery);
        article.setPath("/wiki/" + hit.url.replace(' ', '_'));
        hit.url = article.toString();
        hit.snippet = withoutMarkup(hit.snippet);
    }
    return findings;
}

Result<Findings> readSearXngReply(const Fetched &response)
{
    if (response.status == 403)
        return statusFailure(response, "The user must add json to search.formats in its settings.yml.");
    const Result<QJsonValue> reply = serviceJson(response);
    if (!reply)
        return failure(reply.error());
    const QJsonValue &json = *reply;
    if (!json["results"].isArray())
        return failure("Its answer has no list of results.");
    Findings findings{.answer = firstNonEmptyText({json["answers"][0], json["answers"][0]["answer"],
                                                   json["infoboxes"][0]["content"]}),
                      .hits = hitsOfJson(json["results"], "url", "content")};
    QStringList silent;
    for (const QJsonValue engine : json["unresponsive_engines"].toArray())
        silent.append(toStringList(engine).join(": "));
    if (findings.hits.isEmpty() && findings.answer.isEmpty() && !silent.isEmpty())
        return failure(QString("Its engines did not answer (%1).").arg(silent.join(", ")));
    return findings;
}

Result<Findings> readBraveReply(const Fetched &response)
{
    if (response.status == 422 && response.body.contains("SUBSCRIPTION_TOKEN_INVALID"))
        return statusFailure(response, "The key is not valid.");
    const Result<QJsonValue> reply = serviceJson(response);
    if (!reply)
        return failure(reply.error());
    const QJsonValue &json = *reply;
    Findings findings{.hits = hitsOfJson(json["web"]["results"], "url", "description")};
    for (SearchHit &hit : findings.hits)
        hit.snippet = withoutMarkup(hit.snippet);
    return findings;
}

Result<Findings> readSerpApiReply(const Fetched &response)
{
    const Result<QJsonValue> reply = serviceJson(response);
    if (!reply)
        return failure(reply.error());
    const QJsonValue &json = *reply;
    const QJsonValue box = json["answer_box"].isArray() ? json["answer_box"][0] : json["answer_box"];
    return Findings{.answer = firstNonEmptyText({box["answer"], box["result"], box["snippet"],
                                                 box["snippet_highlighted_words"][0],
                                                 json["knowledge_graph"]["description"]}),
                    .hits = hitsOfJson(json["organic_results"], "link", "snippet")};
}

} // namespace reins
