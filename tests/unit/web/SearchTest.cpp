#include "WebBench.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

#include <QJsonDocument>
#include <QTest>

namespace reins::test {

class SearchTest : public QObject
{
    Q_OBJECT

    static constexpr std::array<const char *, 4> services{"DUCKDUCKGO", "WIKIPEDIA", "BRAVE", "SERPAPI"};

    static QJsonObject search(WebBench &bench, const QString &query = "tides")
    {
        for (const char *service : services)
            qputenv(("REINS_" + QByteArray(service) + "_URL").constData(),
                    bench.site.url().toUtf8() + '/' + service);
        bench.options.web.searxngUrl = bench.site.url() + '/';
        bench.options.approval.allowHosts.clear();
        return bench.perform("search", {{"query", query}});
    }

private slots:
    void cleanup()
    {
        for (const char *service : services)
            qputenv(("REINS_" + QByteArray(service) + "_URL").constData(), "unset:");
    }

    void readsDuckDuckGo()
    {
        WebBench bench(
            [](const HttpRequest &) { return htmlResponse(contentOf(":/data/web/duckduckgo.html")); });
        const QString query = "\"C++\" & caf\u00E9 100% site:a.example";
        const QJsonObject result = search(bench, query);
        QCOMPARE(result["data"]["urls"].toArray(),
                 QJsonArray({"https://a.example/tides?q=a%26b&n=1", "https://b.example/"}));
        QCOMPARE(result["data"]["results"][0].toObject(),
                 QJsonObject({{"title", "All about tides"},
                              {"href", "https://a.example/tides?q=a%26b&n=1"},
                              {"body", "High & low water."},
                              {"provider", "DuckDuckGo"}}));
        QCOMPARE(bench.site.requests().first().body, "q=" + QUrl::toPercentEncoding(query) + "&b=&kl=wt-wt");
    }

    void findingNothingIsNoFailure()
    {
        WebBench bench([](const HttpRequest &) {
            return htmlResponse("<div id=links><div class=no-results></div></div>");
        });
        const QJsonObject result = search(bench);
        QVERIFY(result["ok"].toBool()
                && result["output"].toString().startsWith("No results from DuckDuckGo"));
        QCOMPARE(bench.site.requests().size(), 1);
    }

    void fallsBackOnWikipedia_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<int>("wikipediaStatus");
        QTest::addColumn<QString>("expected");
        const QString found = "Results from Wikipedia:\n\n1. Spring tide";
        QTest::newRow("202") << 202 << QByteArray() << 200 << found;
        QTest::newRow("challenge") << 200 << QByteArray("<div id=links><form id=challenge-form>") << 200
                                   << found;
        QTest::newRow("unknown page") << 200 << QByteArray("Sign in") << 200 << "/wiki/Spring_tide\nA tide";
        QTest::newRow("both fail") << 403 << QByteArray() << 429 << "The search failed";
    }

    void fallsBackOnWikipedia()
    {
        QFETCH(int, status);
        QFETCH(QByteArray, body);
        QFETCH(int, wikipediaStatus);
        QFETCH(QString, expected);
        WebBench bench([=](const HttpRequest &request) {
            const QJsonArray hits{QJsonObject{{"title", "Spring tide"}, {"snippet", "A <span>tide</span>"}}};
            if (request.target.startsWith("/WIKIPEDIA"))
                return HttpResponse{
                    .status = wikipediaStatus,
                    .chunks = {toJsonText(QJsonObject{{"query", QJsonObject{{"search", hits}}}})}};
            return HttpResponse{.status = status, .chunks = {body}};
        });
        const QJsonObject result = search(bench);
        const QString output = result["output"].toString();
        QVERIFY2(output.startsWith("[DuckDuckGo: ") && output.contains(expected), qPrintable(output));
        QCOMPARE(result["ok"].toBool(), wikipediaStatus == 200);
        QVERIFY(std::ranges::any_of(bench.events(EventType::Note), [](const Event &note) {
            return note.toJson().value("kind") == "search-fallback";
        }));
    }

    void leavesAServiceAloneAfterABlockAndWaitsWhenAsked()
    {
        WebBench bench([turnedAway = false](const HttpRequest &request) mutable {
            if (!request.target.startsWith("/WIKIPEDIA"))
                return HttpResponse{.status = 202};
            if (!std::exchange(turnedAway, true))
                return HttpResponse{.status = 429, .headers = {{"Retry-After", "1"}}};
            return HttpResponse{.chunks = {R"({"query": {"search": [{"title": "Spring tide"}]}})"}};
        });
        bench.options.web.contact = "me@example.org";
        QVERIFY(search(bench)["ok"].toBool());
        bench.run.clear();
        QVERIFY(search(bench, "waves")["output"].toString().contains("left alone"));
        QCOMPARE(bench.site.requests().size(), 4);
        QVERIFY(bench.site.requests().last().headers["user-agent"].contains("me@example.org"));
    }

    void readsTheChosenService_data()
    {
        QTest::addColumn<QJsonObject>("row");
        for (const QJsonValue row :
             QJsonDocument::fromJson(contentOf(":/data/web/search-replies.json")).array())
            QTest::newRow(qPrintable(row["name"].toString())) << row.toObject();
    }

    void readsTheChosenService()
    {
        QFETCH(const QJsonObject, row);
        WebBench bench([row](const HttpRequest &) {
            return HttpResponse{.status = row["status"].toInt(200), .chunks = {toJsonText(row["body"])}};
        });
        const QHash<QString, SearchProvider> providers{{"searxng", SearchProvider::SearXng},
                                                       {"brave", SearchProvider::Brave},
                                                       {"serpapi", SearchProvider::SerpApi}};
        bench.options.web.search = providers.value(row["provider"].toString());
        bench.secrets.braveKey = bench.secrets.serpApiKey = "search-secret";
        const QJsonObject result = search(bench, "a+b & c");
        const QString output = result["output"].toString();
        QVERIFY2(output.startsWith(row["starts"].toString("")) && output.contains(row["has"].toString("")),
                 qPrintable(output));
        QCOMPARE(result["ok"].toBool(), row["ok"].toBool());
        QVERIFY(!toJsonText(result).contains("search-secret"));

        QCOMPARE(bench.site.requests().size(), 1);
        const HttpRequest sent = bench.site.requests().first();
        QVERIFY2(sent.target.contains("q=a%2Bb%20%26%20c"), sent.target.constData());
        QCOMPARE(sent.target.contains("api_key=search-secret"), row["provider"] == "serpapi");
        QCOMPARE(sent.headers.value("x-subscription-token") == "search-secret", row["provider"] == "brave");
    }

    void saysThatAKeyIsMissing()
    {
        WebBench bench([](const HttpRequest &) { return HttpResponse(); });
        bench.options.web.search = SearchProvider::Brave;
        QVERIFY(search(bench)["output"].toString().contains("BRAVE_API_KEY"));
        QVERIFY(bench.site.requests().isEmpty());
    }
};

REINS_TEST(SearchTest)

} // namespace reins::test

#include "SearchTest.moc"
