#include "http/HttpPool.h"
#include "support/Await.h"
#include "support/HttpServer.h"
#include "support/TestRegistry.h"

#include <QRegularExpression>
#include <QThread>
#include <QTimer>

namespace reins::test {

class HttpPoolTest : public QObject
{
    Q_OBJECT

private slots:
    void doesNotBlameTheServerForItsOwnDelay_data()
    {
        QTest::addColumn<bool>("inGate");
        QTest::newRow("just before the body") << true;
        QTest::newRow("elsewhere on the thread") << false;
    }

    void doesNotBlameTheServerForItsOwnDelay()
    {
        QFETCH(const bool, inGate);
        const HttpServer server(
            [](const HttpRequest & /*request*/) { return HttpResponse{.chunks = {"ok"}}; });
        const auto block = [] {
            QThread::msleep(1500);
            return true;
        };
        HttpCall call{.request = QNetworkRequest(QUrl(server.url())),
                      .body = "{}",
                      .connectTime = std::chrono::seconds(1),
                      .firstByteTime = std::chrono::minutes(1),
                      .maxBytes = 100};
        if (inGate)
            call.maySendBody = block;
        HttpPool pool;
        Task<HttpOutcome> sending = pool.send(call, {});
        if (!inGate)
            block();
        QCOMPARE(await(std::move(sending)).body, "ok");
        QCOMPARE(server.requests().size(), 1);
    }

    void letsGoQuietlyOfRepliesThatAreBreakingOff()
    {
        QTest::failOnWarning(QRegularExpression(".*"));
        // Each closes short of its length, which is an error, after the caller has all that it needs.
        const HttpServer server([](const HttpRequest & /*request*/) {
            return HttpResponse{
                .chunks = {"enough", "more"}, .headers = {{"Content-Length", "99"}}, .chunkDelayMs = 1};
        });
        const HttpCall call{.request = QNetworkRequest(QUrl(server.url())),
                            .body = "{}",
                            .connectTime = std::chrono::minutes(1),
                            .firstByteTime = std::chrono::minutes(1),
                            .maxBytes = 100,
                            .receive = [](const QByteArray & /*bytes*/) { return HttpCall::Timeout(); }};
        HttpPool pool;
        int answered = 0;
        for (int round = 0; round < 40; ++round) {
            std::vector<Task<HttpOutcome>> calls(5);
            for (Task<HttpOutcome> &task : calls)
                task = pool.send(call, {});
            for (Task<HttpOutcome> &task : calls)
                answered += await(std::move(task)).status == 200 ? 1 : 0;
        }
        // On a busy machine, Qt sees some of them close before it has read anything.
        QVERIFY2(answered > 100, qPrintable(QString::number(answered)));
    }
};

REINS_TEST(HttpPoolTest)

} // namespace reins::test

#include "HttpPoolTest.moc"
