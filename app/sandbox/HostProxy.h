#pragma once

#include "sandbox/HostRule.h"

#include <QTcpServer>

namespace reins {

/// An HTTP proxy that reaches only the granted hosts. The name of any other is not even looked up.
class HostProxy : public QTcpServer
{
    Q_OBJECT

public:
    using QTcpServer::QTcpServer;

    void setHosts(const QList<HostRule> &hosts) { m_hosts = hosts; }

signals:
    /// With what the user would have to grant.
    void refused(const QString &host);

protected:
    void incomingConnection(qintptr descriptor) override;

private:
    struct Request
    {
        QString host;
        int port = 0;
        /// What goes to the server first. Empty for a tunnel.
        QByteArray head;
    };

    static std::optional<Request> readRequest(const QByteArray &head);
    void serve(QTcpSocket *client, const Request &request);
    void refuse(QTcpSocket *client, const HostRule &wanted);
    /// Tries the targets in turn.
    static void connectTo(QTcpSocket *client, const Request &request, QStringList targets,
                          const QNetworkProxy &proxy);

    QList<HostRule> m_hosts;
};

} // namespace reins
