#include "http/HttpPool.h"
#include "support/Await.h"
#include "support/HttpServer.h"
#include "support/TestRegistry.h"

#include <QDir>
#include <QRegularExpression>
#include <QTcpServer>
#include <QTcpSocket>
#include <QThread>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace reins::test {

class HttpPoolTest : public QObject
{
    Q_OBJECT

    /// Whether each connection to the port has TCP_NODELAY.
    static QList<bool> undelayedConnectionsTo(int port)
    {
        QList<bool> found;
        for (const QString &name : QDir("/proc/self/fd").entryList(QDir::System | QDir::Files)) {
            sockaddr_in peer{};
            socklen_t peerSize = sizeof peer;
            int value = 0;
            socklen_t valueSize = sizeof value;
            if (getpeername(name.toInt(), reinterpret_cast<sockaddr *>(&peer), &peerSize) == 0
                && std::cmp_equal(ntohs(peer.sin_port), port)
                && getsockopt(name.toInt(), IPPROTO_TCP, TCP_NODELAY, &value, &valueSize) == 0)
                found.append(value != 0);
        }
        return found;
    }

private slots:
    void sendsTheEndOfALongBodyWithoutDelay()
    {
        const HttpServer server([](const HttpRequest & /*request*/) {
            return HttpResponse{.chunks = {"ok"}, .ending = HttpResponse::Ending::Hang};
        });
        const QUrl url(server.url());
        QList<bool> undelayed;
        const HttpCall call{.request = QNetworkRequest(url),
                            .body = QByteArray(100'000, ' '),
                            .connectTime = std::chrono::minutes(1),
                            .firstByteTime = std::chrono::minutes(1),
                            .maxBytes = 100,
                            .receive = [&](const QByteArray & /*bytes*/) {
                                undelayed = undelayedConnectionsTo(url.port());
                                return HttpCall::Timeout();
                            }};
        HttpPool pool;
        QCOMPARE(await(pool.send(call, {})).status, 200);
        QCOMPARE(undelayed, QList{true});
    }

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

    void takesAnotherConnectionIfOneClosesBeforeAnythingIsSent()
    {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        bool closed = false;
        QByteArray received;
        // The body is held back until the client has seen its first connection close.
        const auto closeFirst = [&] {
            if (std::exchange(closed, true))
                return true;
            if (!server.hasPendingConnections() && !server.waitForNewConnection(60'000))
                return false;
            QTcpSocket *first = server.nextPendingConnection();
            shutdown(static_cast<int>(first->socketDescriptor()), SHUT_WR);
            connect(&server, &QTcpServer::newConnection, this, [&] {
                QTcpSocket *second = server.nextPendingConnection();
                connect(second, &QTcpSocket::readyRead, this, [&received, second] {
                    received += second->readAll();
                    second->write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok");
                });
            });
            return first->waitForDisconnected(60'000) && first->readAll().isEmpty();
        };
        const QUrl url(QString("http://127.0.0.1:%1").arg(server.serverPort()));
        const HttpCall call{.request = QNetworkRequest(url),
                            .body = "{}",
                            .connectTime = std::chrono::minutes(1),
                            .firstByteTime = std::chrono::minutes(1),
                            .maxBytes = 100,
                            .maySendBody = closeFirst};
        HttpPool pool;
        QCOMPARE(await(pool.send(call, {})).body, "ok");
        QVERIFY(received.startsWith("POST ") && received.endsWith("\r\n\r\n{}"));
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
