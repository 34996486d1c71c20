#include "WebBench.h"
#include "llm/TokenCounter.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "web/Chromium.h"

#include <QJsonArray>
#include <QTest>

namespace reins::test {

class WebCommandsTest : public QObject
{
    Q_OBJECT

    static QByteArray longArticle()
    {
        const QByteArray filler =
            QByteArray("<p>The harbour was calm on that day, and boats came and went.</p>").repeated(3000);
        return filler + "<p>The lighthouse keeper is called Oriel.</p>" + filler.left(filler.size() / 10);
    }

    static HttpResponse pages(const HttpRequest &request)
    {
        const QByteArray megabyte(1'000'000, 'a');
        if (request.target == "/article")
            return htmlResponse(contentOf(":/data/web/article.html"));
        if (request.target == "/long")
            return htmlResponse(longArticle());
        if (request.target == "/moved" || request.target == "/loop")
            return {.status = 301, .headers = {{"Location", request.target == "/loop" ? "loop" : "article"}}};
        if (request.target == "/huge")
            return {.contentType = "text/html", .chunks = QByteArrayList(50, megabyte)};
        if (request.target == "/announced")
            return {.headers = {{"Content-Length", "50000000"}}, .ending = HttpResponse::Ending::Hang};
        if (request.target == "/compressed")
            return {.chunks = {qCompress(megabyte.repeated(50)).sliced(4)},
                    .headers = {{"Content-Encoding", "deflate"}}};
        if (request.target == "/picture")
            return {.contentType = "image/png", .ending = HttpResponse::Ending::Hang};
        if (request.target == "/dropped")
            return {.ending = HttpResponse::Ending::Drop};
        if (request.target == "/app")
            return htmlResponse("<body><script>document.body.append(`Made by ${6 * 7} scripts`)</script>");
        return {.status = 404};
    }

    static HttpResponse findKeeper(const HttpRequest &request)
    {
        return streamOf(promptOf(request).contains("Oriel") ? QString("Oriel.") : QString("NOTHING"));
    }

private slots:
    void readsAPagesOwnTextWithNoCall()
    {
        WebBench bench(pages);
        const QString url = bench.site.url() + "/long";
        bench.model.propose("read_page", {{"url", url}});
        bench.perform("read_page", {{"url", url}, {"offset", 6000}});
        QVERIFY(bench.prompt(1).contains("boats came and went.\n"));
        QVERIFY(bench.prompt(1).contains("Read on with offset"));
        QVERIFY(!bench.prompt(1).contains("characters left out"));
        QVERIFY(promptOf(bench.calls("step").last()).contains("The lighthouse keeper is called Oriel."));
        QCOMPARE(bench.calls("read_page").size(), 0);
        QCOMPARE(bench.events(EventType::Command).first().toJson().value("class"), "network");
        QCOMPARE(bench.events(EventType::Source).first().toJson().value("url"), url);
    }

    void answersFromAPageInOneCall()
    {
        WebBench bench(pages);
        const QString site = bench.site.url();
        const QJsonObject result =
            bench.perform("browse_website", {{"url", site + "/moved"}, {"question", "Which menu?"}});
        const QString output = result["output"].toString();
        QVERIFY2(output.startsWith("It is 16 m.") && output.contains("Links:\n- Menu entry: " + site),
                 qPrintable(output));
        QCOMPARE(result["data"]["urls"].toArray(),
                 QJsonArray({site + "/moved", site + "/article", site + "/tables?y=1&m=2", site + '/',
                             site + "/guide/menu.html"}));
        QCOMPARE(bench.calls("browse_website").size(), 1);
        const QString prompt = promptOf(bench.calls("browse_website").first());
        QVERIFY(prompt.contains("Bay of Fundy") && prompt.contains("Which menu?")
                && !prompt.contains("script text"));
        QCOMPARE(bench.events(EventType::Source).value(0).toJson().value("url").toString(),
                 site + "/article");
    }

    void listsLinksWithoutTheModel()
    {
        WebBench bench(pages);
        const QJsonObject result = bench.perform("get_hyperlinks", {{"url", bench.site.url() + "/article"}});
        QCOMPARE(result["data"]["urls"].toArray().size(), 3);
        QVERIFY(bench.calls("get_hyperlinks").isEmpty());
    }

    void readsTheRelevantPartsInASmallWindow()
    {
        WebBench bench(pages);
        bench.options.contextWindow = 4096;
        bench.options.model = "gpt-4o";
        bench.reader = findKeeper;
        const QString output =
            bench
                .perform("get_text_summary", {{"url", bench.site.url() + "/long"},
                                              {"question", "Who are the keepers?"}})["output"]
                .toString();
        QVERIFY2(output.startsWith("Oriel.\n\n[Only the 6 most relevant"), qPrintable(output));
        QCOMPARE(bench.calls("get_text_summary").size(), 6);
        for (const HttpRequest &call : bench.calls("get_text_summary"))
            QVERIFY(countTokens("o200k_base", promptOf(call)) + (4096 / 5) < 4096);
    }

    void leavesTheReadersReasoningOut()
    {
        WebBench bench(pages);
        bench.reader = [](const HttpRequest &) {
            return streamOf("<think>Is it 12 m?</think>\nIt is 16 m.");
        };
        const QJsonObject result =
            bench.perform("get_text_summary", {{"url", bench.site.url() + "/article"}});
        QCOMPARE(result["output"].toString(), "It is 16 m.");
    }

    void readsSmallerPartsAfterAnOverflow()
    {
        WebBench bench(pages);
        bench.reader = [](const HttpRequest &request) {
            return request.body.size() > 16'000 ? errorOf(400, "Too long", "context_length_exceeded")
                                                : streamOf("A note.");
        };
        const QString output =
            bench.perform("get_text_summary", {{"url", bench.site.url() + "/long"}})["output"].toString();
        QVERIFY2(output.startsWith("A note.\n\n[Only the first 6"), qPrintable(output));
        QCOMPARE(promptOf(bench.calls("get_text_summary").last()).count("A note."), 6);
    }

    void carriesOnAfterAPartFails()
    {
        WebBench bench(pages);
        std::atomic_int calls = 0;
        bench.reader = [&calls](const HttpRequest &request) {
            return ++calls == 2 ? errorOf(401, "Bad key", "invalid_api_key") : findKeeper(request);
        };
        bench.script("get_text_summary",
                     {{"url", bench.site.url() + "/long"}, {"question", "Which keeper?"}});
        bench.runToEnd();
        QVERIFY(bench.events(EventType::Result).isEmpty());
        bench.runToEnd();
        QVERIFY(bench.events(EventType::Result)
                    .value(0)
                    .toJson()
                    .value("output")
                    .toString()
                    .startsWith("Oriel."));
        QCOMPARE(calls, 7);
    }

    void explainsABadPage_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("dead") << "HTTP 404. The page does not exist.";
        QTest::newRow("loop") << "redirects in a loop";
        QTest::newRow("huge") << "larger than the limit of 10 MiB";
        QTest::newRow("announced") << "larger than the limit of 10 MiB";
        QTest::newRow("compressed") << "larger than the limit of 10 MiB";
        QTest::newRow("picture") << "This is a picture (image/png).";
        QTest::newRow("dropped") << "closed the connection";
        QTest::newRow("app") << "The user can turn on rendering";
    }

    void explainsABadPage()
    {
        QFETCH(QString, message);
        WebBench bench(pages);
        const QJsonObject result = bench.perform(
            "browse_website", {{"url", bench.site.url() + '/' + QLatin1StringView(QTest::currentDataTag())}});
        QVERIFY2(result["output"].toString().contains(message), qPrintable(result["output"].toString()));
        QVERIFY(!result["ok"].toBool());
        QVERIFY(bench.calls("browse_website").isEmpty());
    }

    void readsAPdfFile()
    {
        WebBench bench(pages);
        makeFile(bench.file("tides.pdf"), contentOf(":/data/web/tides.pdf"));
        QCOMPARE(bench.perform("read_file", {{"filename", "tides.pdf"}, {"offset", 3}})["output"].toString(),
                 "Second line.");
    }

    void rendersOnlyOnceApproved()
    {
        if (findChromium().isEmpty())
            QSKIP("Chromium is not installed.");
        WebBench bench(pages);
        // This browser can reach the test's own server and nothing else. Its sandbox does not start as root.
        const QString browser = bench.folder.filePath("browser");
        makeFile(browser, QString("#!/bin/sh\nexec \"%1\" --no-sandbox --no-proxy-server "
                                  "--host-resolver-rules=\"MAP * ~NOTFOUND, EXCLUDE 127.0.0.1\" \"$@\"\n")
                              .arg(findChromium())
                              .toUtf8());
        QVERIFY(QFile::setPermissions(browser, QFile::ReadOwner | QFile::ExeOwner));
        qputenv("REINS_CHROMIUM", browser.toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("REINS_CHROMIUM"); });

        bench.options.web.renderPages = true;
        bench.script("browse_website", {{"url", bench.site.url() + "/app"}});
        QCOMPARE(bench.start(), "");
        const Hold hold = bench.nextHold();
        QCOMPARE(commandIn(hold).call.name, "render_page");
        QCOMPARE(bench.site.requests().size(), 1);
        bench.decide(hold);
        bench.end();
        QVERIFY2(promptOf(bench.calls("browse_website").value(0)).contains("Made by 42 scripts"),
                 qPrintable(bench.events(EventType::Result).value(0).toJson().value("output").toString()));
    }
};

REINS_TEST(WebCommandsTest)

} // namespace reins::test

#include "WebCommandsTest.moc"
