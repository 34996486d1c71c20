#pragma once

#include <QHash>
#include <QJsonObject>
#include <QMutex>
#include <QThread>
#include <QUrl>

#include <functional>

class QTcpSocket;

namespace reins::test {

struct HttpRequest
{
    QByteArray method;
    /// The path and query.
    QByteArray target;
    /// Names are in lower case.
    QHash<QByteArray, QByteArray> headers;
    QByteArray body;

    [[nodiscard]] QJsonObject json() const;
};

struct HttpResponse
{
    /// Drop closes the connection without a word. Hang leaves it open after the chunks.
    enum class Ending : quint8 { Close, Hang, Drop };

    int status = 200;
    QByteArray contentType = "application/json";
    /// Each is written by itself.
    QByteArrayList chunks;
    QList<std::pair<QByteArray, QByteArray>> headers;
    int delayMs = 0;
    int chunkDelayMs = 0;
    Ending ending = Ending::Close;
    /// Only closing ends the body. A long one ends so in any case.
    bool withoutLength = false;
};

/// An HTTP server on a free loopback port. It has its own thread, so a test may block while it answers; the
/// handler runs on that thread.
class HttpServer
{
public:
    using Handler = std::function<HttpResponse(const HttpRequest &)>;

    explicit HttpServer(Handler handler);
    ~HttpServer();
    Q_DISABLE_COPY_MOVE(HttpServer)

    /// Such as http://127.0.0.1:40123, with no slash at the end.
    [[nodiscard]] QString url() const;
    [[nodiscard]] QList<HttpRequest> requests() const;

private:
    void serve(QTcpSocket *socket);

    Handler m_handler;
    QThread m_thread;
    quint16 m_port = 0;
    mutable QMutex m_mutex;
    QList<HttpRequest> m_requests;
};

} // namespace reins::test
