#pragma once

#include "mcp/Transport.h"

#include <memory>

namespace reins::mcp {

/// One connection to a server, in whichever protocol style it speaks: the current one, where each request
/// stands alone, or the legacy one, which begins with a handshake.
class Session
{
public:
    /// The log must outlive this.
    Session(Launch launch, ServerLog &log);

    /// Gives the last answer of the opening, which succeeded if the session can be used.
    Task<Answer> open(bool legacy, QDeadlineTimer deadline, std::stop_token stop);
    /// Tells the server when it is given up. `mirrored` are the arguments that the current style repeats in
    /// headers, by the name of each header.
    Task<Answer> request(QString method, QJsonObject params, QDeadlineTimer deadline, std::stop_token stop,
                         QMap<QString, QString> mirrored = {});
    Task<> close() { return m_transport->close(); }

    [[nodiscard]] bool isOpen() const { return m_transport->isOpen(); }
    [[nodiscard]] bool isLegacy() const;
    /// Such as "mcp-git 1.2, protocol 2026-07-28".
    [[nodiscard]] QString identity() const;
    /// The server's advice to a model on its tools, if it has any.
    [[nodiscard]] QString instructions() const { return m_instructions; }

private:
    void connect();
    Task<Answer> discover(QDeadlineTimer deadline, std::stop_token stop);
    Task<Answer> initialize(QDeadlineTimer deadline, std::stop_token stop);
    [[nodiscard]] Outgoing frame(const QString &method, QJsonObject params) const;

    Launch m_launch;
    ServerLog &m_log;
    std::unique_ptr<Transport> m_transport;
    /// Empty during the legacy handshake.
    QString m_version;
    QJsonObject m_serverInfo;
    QString m_instructions;
    qint64 m_lastId = 0;
};

} // namespace reins::mcp
