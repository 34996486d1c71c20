#include "support/HttpServer.h"

#include <QJsonDocument>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace reins::test {

QJsonObject HttpRequest::json() const
{
    return QJsonDocument::fromJson(body).object();
}

static std::optional<HttpRequest> readWholeRequest(const QByteArray &bytes)
{
    const qsizetype headEnd = bytes.indexOf("\r\n\r\n");
    if (headEnd < 0)
        return std::nullopt;
    QByteArrayList lines = bytes.left(headEnd).split('\n');
    const QByteArrayList start = lines.takeFirst().split(' ');
    HttpRequest request{.method = start.value(0), .target = start.value(1), .body = bytes.mid(headEnd + 4)};
    for (const QByteArray &line : std::as_const(lines)) {
        const qsizetype colon = line.indexOf(':');
        request.headers.insert(line.left(colon).toLower(), line.mid(colon + 1).trimmed());
    }
    if (request.body.size() < request.headers.value("content-length").toLongLong())
        return std::nullopt;
    return request;
}

/// Qt takes a server that closes before it has begun to read for one that never answered, which a busy
/// machine brings about. So the client is told the length where it can be, and closes first.
static std::optional<qsizetype> lengthToState(const HttpResponse &response)
{
    constexpr qsizetype longest = qsizetype{1024} * 1024;
    qsizetype length = 0;
    for (const QByteArray &chunk : response.chunks)
        length += chunk.size();
    const bool framed = std::ranges::any_of(response.headers, [](const auto &header) {
        return header.first == "Content-Length" || header.first == "Transfer-Encoding";
    });
    if (framed || response.withoutLength || response.ending != HttpResponse::Ending::Close
        || length > longest)
        return std::nullopt;
    return length;
}

static void writeChunks(QTcpSocket *socket, const HttpResponse &response, qsizetype next)
{
    while (next < response.chunks.size()) {
        socket->write(response.chunks.at(next++));
        socket->flush();
        if (response.chunkDelayMs > 0) {
            QTimer::singleShot(response.chunkDelayMs, socket, [=] { writeChunks(socket, response, next); });
            return;
        }
    }
    if (response.ending == HttpResponse::Ending::Close && !lengthToState(response))
        socket->disconnectFromHost();
}

static void writeResponse(QTcpSocket *socket, const HttpResponse &response)
{
    if (response.ending == HttpResponse::Ending::Drop) {
        socket->disconnectFromHost();
        return;
    }
    QByteArray head =
        "HTTP/1.1 " + QByteArray::number(response.status) + " Scripted\r\nConnection: close\r\n";
    head += "Content-Type: " + response.contentType + "\r\n";
    for (const auto &[name, value] : response.headers)
        head += name + ": " + value + "\r\n";
    if (const std::optional<qsizetype> length = lengthToState(response))
        head += "Content-Length: " + QByteArray::number(*length) + "\r\n";
    socket->write(head + "\r\n");
    writeChunks(socket, response, 0);
}

HttpServer::HttpServer(Handler handler)
    : m_handler(std::move(handler))
{
    auto *server = new QTcpServer;
    if (!server->listen(QHostAddress::LocalHost))
        qFatal("Cannot listen on loopback: %s", qPrintable(server->errorString()));
    m_port = server->serverPort();
    QObject::connect(server, &QTcpServer::newConnection, server, [this, server] {
        while (QTcpSocket *socket = server->nextPendingConnection())
            serve(socket);
    });
    server->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, server, &QObject::deleteLater);
    m_thread.start();
}

HttpServer::~HttpServer()
{
    m_thread.quit();
    m_thread.wait();
}

QString HttpServer::url() const
{
    return "http://127.0.0.1:" + QString::number(m_port);
}

QList<HttpRequest> HttpServer::requests() const
{
    const QMutexLocker lock(&m_mutex);
    // Not shared: nothing would order the reading of it before the next append.
    return {m_requests.cbegin(), m_requests.cend()};
}

void HttpServer::serve(QTcpSocket *socket)
{
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket, bytes = QByteArray()]() mutable {
        bytes += socket->readAll();
        const std::optional<HttpRequest> request = readWholeRequest(bytes);
        if (!request)
            return;
        bytes.clear();
        {
            const QMutexLocker lock(&m_mutex);
            m_requests.append(*request);
        }
        const HttpResponse response = m_handler(*request);
        QTimer::singleShot(response.delayMs, Qt::PreciseTimer, socket,
                           [socket, response] { writeResponse(socket, response); });
    });
}

} // namespace reins::test
