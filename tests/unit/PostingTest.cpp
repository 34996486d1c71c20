#include "commands/PostLength.h"
#include "support/PythonScript.h"
#include "support/StepRig.h"
#include "support/TestRegistry.h"

#include <QDirIterator>
#include <QTest>

namespace reins::test {

class PostingTest : public QObject
{
    Q_OBJECT

    static PostingKeys keys() { return {"consumer-k1", "c+secret/&=1", "12-access-k2", "t secret~é2"}; }

    static void aim(StepRig &rig, const QString &url)
    {
        qputenv("REINS_X_API_URL", url.toUtf8());
        rig.secrets.x = keys();
        rig.options.approval.allow = {"send_tweet"};
    }

    static HttpResponse checkSignature(const HttpRequest &request)
    {
        const QString url = QString::fromUtf8("http://" + request.headers.value("host") + request.target);
        const QByteArray verdict =
            outputOfScript("check_oauth.py", {url, QString::fromUtf8(request.headers.value("authorization")),
                                              keys().consumerSecret, keys().accessTokenSecret});
        if (verdict == "consumer-k1 12-access-k2 valid")
            return {.status = 201, .chunks = {"{\"data\":{\"id\":\"42\"}}"}};
        return {.status = 401, .chunks = {"{\"detail\":\"" + verdict + "\"}"}};
    }

private slots:
    void cleanup() { qunsetenv("REINS_X_API_URL"); }

    void weighsText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("length");
        QTest::newRow("latin") << "Tea — hot" << 9;
        QTest::newRow("decomposed") << "e\u0301" << 1;
        QTest::newRow("japanese") << "緑茶" << 4;
        QTest::newRow("two emoji") << "🍵🍵" << 4;
        QTest::newRow("family") << "👨\u200D👩\u200D👧" << 2;
        QTest::newRow("tone, flag and keycap") << "👍🏽🇯🇵1\uFE0F\u20E3" << 6;
        QTest::newRow("link") << "See https://example.org/a/very/long/path?with=query." << 28;
        QTest::newRow("bare name") << "(example.com)" << 25;
        QTest::newRow("no links") << "a.py me@example.com" << 19;
    }

    void weighsText()
    {
        QFETCH(const QString, text);
        QFETCH(const int, length);
        QCOMPARE(weightedPostLength(text), length);
    }

    void signsAsAnotherLibraryExpects()
    {
        const HttpServer x(checkSignature);
        StepRig rig;
        aim(rig, x.url());
        const QString text = "a=1&b=\"2\" + 100% 緑茶\n🍵";
        VERIFY_SAYS(rig.call("send_tweet", {{"tweet_text", text}}), "Posted: https://x.com/i/status/42");
        QCOMPARE(x.requests().first().target, "/2/tweets");
        QCOMPARE(x.requests().first().headers.value("content-type"), "application/json");
        QCOMPARE(x.requests().first().json(), QJsonObject({{"text", text}}));

        VERIFY_SAYS(rig.call("send_tweet", {{"tweet_text", QString("茶").repeated(141)}}), "counts as 282");
        QCOMPARE(x.requests().size(), 1);

        rig.secrets.x.accessTokenSecret = "wrong";
        VERIFY_SAYS(rig.call("send_tweet", {{"tweet_text", "Tea"}}), "HTTP 401: [key] [key] invalid");
        rig.engine.reset();
        for (QDirIterator files(rig.dataFolder(), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QByteArray bytes = contentOf(files.next());
            for (const QString &key :
                 {keys().consumerKey, keys().consumerSecret, keys().accessToken, keys().accessTokenSecret})
                QVERIFY(!bytes.contains(key.toUtf8()));
        }
    }

    void reportsWhatXSays_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("says");
        QTest::newRow("no credit") << 402 << "no API credit";
        QTest::newRow("duplicate") << 403 << "HTTP 403: Because.";
        QTest::newRow("rate limit") << 429 << "until 2033-05-18T03:33:20Z";
        QTest::newRow("server error") << 503 << "Outcome unknown";
        QTest::newRow("redirect") << 303 << "Outcome unknown";
        QTest::newRow("no id") << 200 << "Outcome unknown";
        QTest::newRow("dropped") << 0 << "Outcome unknown: the connection broke";
    }

    void reportsWhatXSays()
    {
        QFETCH(const int, status);
        QFETCH(const QString, says);
        const HttpServer x([status](const HttpRequest &) {
            if (status == 0)
                return HttpResponse{.ending = HttpResponse::Ending::Drop};
            return HttpResponse{.status = status,
                                .chunks = {"{\"errors\":[{\"message\":\"Because.\"}]}"},
                                .headers = {{"x-rate-limit-reset", "2000000000"}, {"Location", "/2/tweets"}}};
        });
        StepRig rig;
        aim(rig, x.url());
        VERIFY_SAYS(rig.call("send_tweet", {{"tweet_text", "Tea"}}), says);
        QVERIFY(!rig.succeeded());
        if (says.startsWith("Outcome unknown"))
            VERIFY_SAYS(rig.call("send_tweet", {{"tweet_text", "Tea"}}), "Not sent again");
        QCOMPARE(x.requests().size(), 1);
    }

    void neverPostsAgainAfterStop()
    {
        const HttpServer x([](const HttpRequest &) { return HttpResponse{.delayMs = 600'000}; });
        StepRig rig;
        aim(rig, x.url());
        rig.plan("send_tweet", {{"tweet_text", "Tea"}});
        QCOMPARE(rig.start(), "");
        QTRY_COMPARE_WITH_TIMEOUT(x.requests().size(), 1, 60'000);
        rig.engine->stop(rig.run);
        rig.end();
        rig.restart();
        rig.call("list_agents", {});
        VERIFY_SAYS(promptOf(rig.lastRequest()), "Outcome unknown: the user stopped");
        QCOMPARE(x.requests().size(), 1);
    }

    void needsAllKeysAndAnApproval()
    {
        const HttpServer x(checkSignature);
        StepRig rig;
        aim(rig, x.url());
        rig.secrets.x.accessToken.clear();
        VERIFY_SAYS(rig.call("send_tweet", {{"tweet_text", "Tea"}}), "There is no command");
        QVERIFY(!rig.prompt(0).contains("send_tweet"));

        rig.secrets.x = keys();
        rig.options.approval.allow.clear();
        rig.plan("send_tweet", {{"tweet_text", "Green tea"}});
        QCOMPARE(rig.resume(), "");
        VERIFY_SAYS(commandIn(rig.nextHold()).preview.warning, "9 of 280");
        QVERIFY(x.requests().isEmpty());
    }
};

REINS_TEST(PostingTest)

} // namespace reins::test

#include "PostingTest.moc"
