#include "sandbox/SandboxNetwork.h"

#include "sandbox/HostProxy.h"
#include "sandbox/Relay.h"
#include "util/Tr.h"

#include <QNetworkProxy>
#include <QScopeGuard>

#include <netdb.h>
#include <sys/socket.h>

namespace reins {

/// Below the ports that the kernel hands out, and no common program's.
constexpr quint16 proxyPort = 31'280;

SandboxNetwork::SandboxNetwork(const std::shared_ptr<Container> &container)
    : m_owner(new QObject)
    , m_container(container)
{
    m_owner->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, m_owner, &QObject::deleteLater);
    m_thread.start();
    onThread([this] {
        m_proxy = new HostProxy(m_owner);
        m_proxy->setSocketDescriptor(socketAt(QHostAddress::LocalHost, proxyPort, true).release());
        QObject::connect(m_proxy, &HostProxy::refused, m_owner, [this](const QString &host) {
            constexpr qsizetype mostNamed = 10;
            if (m_refused.size() < mostNamed && !m_refused.contains(host))
                m_refused.append(host);
        });
    });
}

SandboxNetwork::~SandboxNetwork()
{
    m_thread.quit();
    m_thread.wait();
}

QProcessEnvironment SandboxNetwork::variables()
{
    QProcessEnvironment variables;
    const auto insert = [&variables](const QString &name, const QString &value) {
        variables.insert(name, value);
        variables.insert(name.toUpper(), value);
    };
    const QString address = QString("http://127.0.0.1:%1").arg(proxyPort);
    insert("http_proxy", address);
    insert("https_proxy", address);
    insert("no_proxy", "localhost,127.0.0.1,::1,0.0.0.0");
    // Java reads none of those.
    const QString properties =
        QString(
            "-Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort=%1 -Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=%1")
            .arg(proxyPort);
    variables.insert("MAVEN_OPTS", properties + " -Daether.connector.http.useSystemProperties=true");
    variables.insert("GRADLE_OPTS", properties);
    return variables;
}

void SandboxNetwork::onThread(const std::function<void()> &work)
{
    QMetaObject::invokeMethod(m_owner, work, Qt::BlockingQueuedConnection);
}

void SandboxNetwork::setContainer(const std::shared_ptr<Container> &container)
{
    onThread([&] { m_container = container; });
}

void SandboxNetwork::setHosts(const QStringList &hosts)
{
    onThread([&] {
        QList<HostRule> rules;
        QHash<QString, QObject *> earlier = std::exchange(m_forwarded, {});
        for (const QString &host : hosts) {
            const Result<HostRule> rule = HostRule::parse(host);
            if (!rule)
                continue;
            rules.append(*rule);
            if (earlier.contains(rule->toText()))
                m_forwarded.insert(rule->toText(), earlier.take(rule->toText()));
            else if (rule->isLoopback())
                forwardOut(*rule);
        }
        qDeleteAll(earlier);
        m_proxy->setHosts(rules);
    });
}

QStringList SandboxNetwork::takeRefusedHosts()
{
    QStringList hosts;
    onThread([&] { hosts = std::exchange(m_refused, {}); });
    return hosts;
}

FileDescriptor SandboxNetwork::socketAt(const QHostAddress &address, quint16 port, bool listens)
{
    constexpr int backlog = 128;
    const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo *place = nullptr;
    const std::shared_ptr<Container> container = m_container.lock();
    if (!container
        || getaddrinfo(qPrintable(address.toString()), qPrintable(QString::number(port)), &hints, &place)
               != 0)
        return {};
    const auto release = qScopeGuard([place] { freeaddrinfo(place); });
    FileDescriptor socket = container->makeSocket(place->ai_family);
    const int on = 1;
    // To connect on loopback takes no time, unless the server has stopped accepting.
    const timeval patience{.tv_sec = 1};
    setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    const bool done = listens ? bind(socket.get(), place->ai_addr, place->ai_addrlen) == 0
                                    && listen(socket.get(), backlog) == 0
                              : ::connect(socket.get(), place->ai_addr, place->ai_addrlen) == 0;
    return done ? std::move(socket) : FileDescriptor();
}

void SandboxNetwork::forwardOut(const HostRule &rule)
{
    const auto port = static_cast<quint16>(rule.port);
    FileDescriptor socket =
        socketAt(rule.host == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(rule.host),
                 port, true);
    // A server in the sandbox has the port. The next command tries again.
    if (!socket.isOpen())
        return;
    auto *listener = new QTcpServer(m_owner);
    listener->setSocketDescriptor(socket.release());
    m_forwarded.insert(rule.toText(), listener);
    QObject::connect(listener, &QTcpServer::newConnection, listener, [listener, host = rule.host, port] {
        while (QTcpSocket *client = listener->nextPendingConnection()) {
            auto *server = new QTcpSocket(client);
            client->setReadBufferSize(qint64{64} * 1024);
            const auto giveUp =
                QObject::connect(server, &QAbstractSocket::errorOccurred, client, &QObject::deleteLater);
            QObject::connect(server, &QAbstractSocket::connected, client, [=] {
                QObject::disconnect(giveUp);
                relay(client, server);
            });
            server->setProxy(QNetworkProxy::NoProxy);
            server->connectToHost(host, port);
        }
    });
}

Result<quint16> SandboxNetwork::expose(quint16 port)
{
    Result<quint16> outer;
    onThread([&] {
        if (m_exposed.contains(port)) {
            outer = m_exposed.value(port);
            return;
        }
        auto *listener = new QTcpServer(m_owner);
        listener->setProxy(QNetworkProxy::NoProxy);
        if (!listener->listen(QHostAddress::LocalHost, port) && !listener->listen(QHostAddress::LocalHost)) {
            outer = failure(Tr::tr("No port could be opened: %1.").arg(listener->errorString()));
            return;
        }
        QObject::connect(listener, &QTcpServer::newConnection, listener, [this, listener, port] {
            while (QTcpSocket *client = listener->nextPendingConnection())
                forwardIn(client, port);
        });
        m_exposed.insert(port, listener->serverPort());
        outer = listener->serverPort();
    });
    return outer;
}

void SandboxNetwork::forwardIn(QTcpSocket *client, quint16 port)
{
    FileDescriptor socket = socketAt(QHostAddress::LocalHost, port, false);
    if (!socket.isOpen())
        socket = socketAt(QHostAddress::LocalHostIPv6, port, false);
    auto *server = new QTcpSocket(client);
    if (socket.isOpen() && server->setSocketDescriptor(socket.release()))
        relay(client, server);
    else
        client->deleteLater();
}

} // namespace reins
