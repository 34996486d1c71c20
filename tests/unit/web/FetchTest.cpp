#include "support/Await.h"
#include "support/Files.h"
#include "support/HttpServer.h"
#include "support/TestRegistry.h"
#include "web/Documents.h"

#include <QProcess>
#include <QSslKey>
#include <QSslServer>
#include <QTemporaryDir>

namespace reins::test {

class FetchTest : public QObject
{
    Q_OBJECT

    static FetchRequest allowed(const QString &url)
    {
        return {.url = QUrl(url),
                .rules = {.allowHosts = {QUrl(url).authority()}},
                .sizeLimit = documentSizeLimit};
    }

    static QString outcomeOf(const FetchRequest &request, const std::stop_token &stop = {})
    {
        const FetchResult response = await(fetch(request, stop));
        return response ? QString::fromUtf8(response->body) : response.error().message;
    }

    static HttpResponse hello(const HttpRequest & /*request*/) { return {.chunks = {"hello"}}; }

    static HttpResponse redirectTo(const QString &url)
    {
        return {.status = 302, .headers = {{"Location", url.toUtf8()}, {"Set-Cookie", "a=b"}}};
    }

    static QString byName(const HttpServer &server) { return server.url().replace("127.0.0.1", "localhost"); }

private slots:
    void refusesLoopbackUnlessAllowed()
    {
        const HttpServer server(hello);
        for (const QString &url : {server.url(), byName(server)})
            QVERIFY(
                outcomeOf({.url = QUrl(url), .sizeLimit = documentSizeLimit}).contains("local or private"));
        QVERIFY(server.requests().isEmpty());

        QCOMPARE(outcomeOf(allowed(byName(server))), "hello");
        QCOMPARE(server.requests().first().headers.value("host"), QUrl(byName(server)).authority().toUtf8());
    }

    void checksEveryRedirect()
    {
        const HttpServer target(hello);
        const HttpServer first([url = target.url().replace("http://", "http://me:pw@")](const HttpRequest &) {
            return redirectTo(url);
        });
        FetchRequest request = allowed(first.url());
        QVERIFY(outcomeOf(request).contains("local or private"));
        request.rules.allowHosts.append(QUrl(target.url()).authority());
        request.rules.denyHosts.append(QUrl(target.url()).authority());
        QVERIFY(outcomeOf(request).contains("has denied"));
        request.rules.denyHosts.clear();
        request.isService = true;
        QVERIFY(outcomeOf(request).contains("redirects to another server"));
        QVERIFY(target.requests().isEmpty());

        request.isService = false;
        QCOMPARE(outcomeOf(request), "hello");
        QVERIFY(!target.requests().first().headers.contains("cookie"));
        QVERIFY(!target.requests().first().headers.contains("authorization"));
    }

    void givesUpOnAResponseThatNeverEnds()
    {
        const HttpServer server([](const HttpRequest &) {
            return HttpResponse{.chunks = QByteArrayList(100'000, "more"), .chunkDelayMs = 20};
        });
        FetchRequest request = allowed(server.url());
        request.timeLimit = std::chrono::seconds(2);
        QCOMPARE(outcomeOf(request), "127.0.0.1 did not finish its answer in 2 s.");
    }

    void stopsWhileWaiting()
    {
        std::stop_source stop;
        const HttpServer server([&stop](const HttpRequest &) {
            stop.request_stop();
            return HttpResponse{.ending = HttpResponse::Ending::Hang};
        });
        QCOMPARE(outcomeOf(allowed(server.url()), stop.get_token()), "Stopped.");
    }

    void checksTheCertificateAgainstTheName()
    {
        const QTemporaryDir folder;
        QProcess openssl;
        openssl.setWorkingDirectory(folder.path());
        openssl.start("openssl",
                      QString("req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost "
                              "-addext subjectAltName=DNS:localhost")
                          .split(' '));
        QVERIFY(openssl.waitForFinished() && openssl.exitCode() == 0);
        const QSslConfiguration usual = QSslConfiguration::defaultConfiguration();
        const auto restore = qScopeGuard([&usual] { QSslConfiguration::setDefaultConfiguration(usual); });
        QSslConfiguration tls = usual;
        tls.setLocalCertificate(QSslCertificate(contentOf(folder.filePath("cert"))));
        tls.setPrivateKey(QSslKey(contentOf(folder.filePath("key")), QSsl::Rsa));
        tls.setPeerVerifyMode(QSslSocket::VerifyNone);
        QSslServer server;
        server.setSslConfiguration(tls);
        QVERIFY(server.listen(QHostAddress::LocalHost));
        connect(&server, &QTcpServer::pendingConnectionAvailable, &server, [&server] {
            QTcpSocket *socket = server.nextPendingConnection();
            connect(socket, &QIODevice::readyRead, socket,
                    [socket] { socket->write("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello"); });
        });
        const QString port = QString::number(server.serverPort());
        QVERIFY(outcomeOf(allowed("https://localhost:" + port)).contains("no secure connection"));

        QSslConfiguration trusting = usual;
        trusting.setCaCertificates({tls.localCertificate()});
        QSslConfiguration::setDefaultConfiguration(trusting);
        QCOMPARE(outcomeOf(allowed("https://localhost:" + port)), "hello");
        QVERIFY(outcomeOf(allowed("https://127.0.0.1:" + port)).contains("no secure connection"));
    }

    void namesTheServerInTheHandshake()
    {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        std::stop_source stop;
        QByteArray greeting;
        connect(&server, &QTcpServer::newConnection, &server, [&] {
            QTcpSocket *socket = server.nextPendingConnection();
            connect(socket, &QIODevice::readyRead, socket, [&, socket] {
                greeting = socket->readAll();
                stop.request_stop();
            });
        });
        outcomeOf(allowed("https://localhost:" + QString::number(server.serverPort())), stop.get_token());
        QVERIFY(greeting.contains("localhost"));
    }
};

REINS_TEST(FetchTest)

} // namespace reins::test

#include "FetchTest.moc"
