#include "http/HttpPool.h"
#include "support/Await.h"
#include "support/HttpServer.h"
#include "support/TestRegistry.h"

#include <QRegularExpression>

namespace reins::test {

class HttpPoolTest : public QObject
{
    Q_OBJECT

private slots:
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
