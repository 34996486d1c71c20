#include "sandbox/HostProxy.h"

#include "sandbox/Relay.h"
#include "web/AddressRule.h"

#include <QHostInfo>
#include <QNetworkProxy>
#include <QTimer>

namespace reins {

static void answerAndClose(QTcpSocket *client, const QByteArray &status, const QString &text)
{
    const QByteArray body = text.toUtf8() + '\n';
    QObject::connect(client, &QAbstractSocket::disconnected, client, &QObject::deleteLater);
    if (client->state() != QAbstractSocket::ConnectedState) {
        client->deleteLater();
        return;
    }
    client->write("HTTP/1.1 " + status
                  + "\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: "
                  + QByteArray::number(body.size()) + "\r\n\r\n" + body);
    client->disconnectFromHost();
}

void HostProxy::incomingConnection(qintptr descriptor)
{
    constexpr qsizetype mostClients = 200;
    constexpr qint64 longestHead = qint64{64} * 1024;
    auto *client = new QTcpSocket(this);
    client->setSocketDescriptor(descriptor);
    client->setReadBufferSize(longestHead);
    if (children().size() > mostClients) {
        answerAndClose(client, "503 Too many connections", "The sandbox has too many connections.");
        return;
    }
    // These connections end with this object, once the head has been read.
    auto *reading = new QObject(client);
    connect(client, &QAbstractSocket::disconnected, reading, [client] { client->deleteLater(); });
    connect(client, &QIODevice::readyRead, reading, [this, client, reading] {
        const qsizetype end = client->peek(longestHead).indexOf("\r\n\r\n");
        if (end < 0 && client->bytesAvailable() < longestHead)
            return;
        client->disconnect(reading);
        if (const std::optional<Request> request =
                end < 0 ? std::nullopt : readRequest(client->read(end + 4)))
            serve(client, *request);
        else
            answerAndClose(client, "400 Bad request", "This is the sandbox's HTTP proxy.");
    });
}

std::optional<HostProxy::Request> HostProxy::readRequest(const QByteArray &head)
{
    QByteArrayList lines = head.trimmed().split('\n');
    const QByteArrayList words = lines.takeFirst().trimmed().split(' ');
    const bool isTunnel = words.first() == "CONNECT";
    const QUrl url = QUrl::fromEncoded((isTunnel ? QByteArray("http://") : QByteArray()) + words.value(1));
    if (words.size() != 3 || url.scheme() != "http" || url.host().isEmpty())
        return std::nullopt;
    Request request{url.host(QUrl::FullyEncoded), url.port(80)};
    if (isTunnel)
        return request;
    const qsizetype path = words[1].indexOf('/', QByteArrayView("http://").size());
    // Each request needs a connection of its own, since the next may be for another host.
    request.head =
        words[0] + ' ' + (path < 0 ? QByteArray("/") : words[1].mid(path)) + ' ' + words[2]
        + "\r\nHost: " + url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded).toLatin1()
        + "\r\nConnection: close\r\n";
    for (const QByteArray &line : std::as_const(lines)) {
        const QByteArray name = line.left(line.indexOf(':')).toLower();
        if (name != "host" && name != "connection" && !name.startsWith("proxy-"))
            request.head += line.trimmed() + "\r\n";
    }
    request.head += "\r\n";
    return request;
}

void HostProxy::serve(QTcpSocket *client, const Request &request)
{
    QList<HostRule> rules = m_hosts;
    rules.removeIf([&request](const HostRule &rule) { return !rule.covers(request.host, request.port); });
    if (rules.isEmpty()) {
        refuse(client,
               {request.host, HostRule{request.host}.covers(request.host, request.port) ? -1 : request.port});
        return;
    }
    const bool mayBeLocal = std::ranges::any_of(rules, [](const HostRule &rule) { return rule.port > 0; });
    QHostInfo::lookupHost(request.host, client, [=, this](const QHostInfo &found) {
        QList<QHostAddress> addresses = found.addresses();
        const bool isPublic = std::ranges::all_of(addresses, isPublicAddress);
        if (!isPublic && !mayBeLocal) {
            refuse(client, {request.host, request.port});
            return;
        }
        const QUrl url("https://" + HostRule{request.host, request.port}.toText());
        const QNetworkProxy proxy =
            isPublic ? QNetworkProxyFactory::proxyForQuery(QNetworkProxyQuery(url)).value(0)
                     : QNetworkProxy(QNetworkProxy::NoProxy);
        if (proxy.type() != QNetworkProxy::NoProxy) {
            connectTo(client, request, {request.host}, proxy);
            return;
        }
        // The name is not looked up again, since a second answer could differ from the one that was checked.
        std::ranges::sort(addresses, {}, &QHostAddress::protocol);
        QStringList targets;
        std::ranges::transform(addresses, std::back_inserter(targets), &QHostAddress::toString);
        connectTo(client, request, targets, proxy);
    });
}

void HostProxy::refuse(QTcpSocket *client, const HostRule &wanted)
{
    emit refused(wanted.toText());
    answerAndClose(client, "403 Host not granted",
                   QString("The sandbox may not reach %1.").arg(wanted.toText()));
}

void HostProxy::connectTo(QTcpSocket *client, const Request &request, QStringList targets,
                          const QNetworkProxy &proxy)
{
    if (targets.isEmpty()) {
        answerAndClose(client, "502 Host not reached", QString("%1 could not be reached.").arg(request.host));
        return;
    }
    const QString target = targets.takeFirst();
    auto *server = new QTcpSocket(client);
    auto *patience = new QTimer(server);
    const auto stopWaiting = [server, patience] {
        server->disconnect(patience);
        patience->stop();
    };
    const auto tryNext = [=] {
        stopWaiting();
        server->deleteLater();
        connectTo(client, request, targets, proxy);
    };
    connect(patience, &QTimer::timeout, patience, tryNext);
    connect(server, &QAbstractSocket::errorOccurred, patience, tryNext);
    connect(server, &QAbstractSocket::connected, patience, [=] {
        stopWaiting();
        if (request.head.isEmpty())
            client->write("HTTP/1.1 200 Connected\r\n\r\n");
        server->write(request.head);
        relay(client, server);
    });
    patience->start(std::chrono::seconds(15));
    server->setProxy(proxy);
    server->connectToHost(target, static_cast<quint16>(request.port));
}

} // namespace reins
