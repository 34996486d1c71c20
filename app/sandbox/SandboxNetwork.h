#pragma once

#include "sandbox/Container.h"
#include "sandbox/HostRule.h"

#include <QThread>

class QTcpSocket;

namespace reins {

class HostProxy;

/// The ways in and out of a sandbox's own network: the proxy, the granted ports of this computer, and the
/// ports that the user opens. Reins holds the sockets on both sides, on a thread of its own. Its functions
/// block, and are safe on any other thread.
class SandboxNetwork
{
public:
    explicit SandboxNetwork(const std::shared_ptr<Container> &container);
    ~SandboxNetwork();
    Q_DISABLE_COPY_MOVE(SandboxNetwork)

    /// The variables that lead programs to the proxy.
    static QProcessEnvironment variables();

    /// The newest container in this network, which makes its sockets.
    void setContainer(const std::shared_ptr<Container> &container);
    void setHosts(const QStringList &hosts);
    /// Those that code has tried since the last call.
    QStringList takeRefusedHosts();
    /// Lets this computer reach a port of the sandbox. Gives the port on 127.0.0.1 for that, which is the
    /// same one if it is free.
    Result<quint16> expose(quint16 port);

private:
    void onThread(const std::function<void()> &work);
    /// A socket in the sandbox that listens or has connected.
    FileDescriptor socketAt(const QHostAddress &address, quint16 port, bool listens);
    void forwardOut(const HostRule &rule);
    void forwardIn(QTcpSocket *client, quint16 port);

    QThread m_thread;
    // These belong to that thread.
    QObject *m_owner;
    HostProxy *m_proxy = nullptr;
    std::weak_ptr<Container> m_container;
    QHash<QString, QObject *> m_forwarded;
    QHash<quint16, quint16> m_exposed;
    QStringList m_refused;
};

} // namespace reins
