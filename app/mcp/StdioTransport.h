#pragma once

#include "mcp/Transport.h"
#include "workspace/Supervisor.h"

#include <QLocalSocket>

#include <map>

namespace reins::mcp {

/// A program that reads and writes one message a line. It is supervised, so it ends with the thread that
/// made this, however that ends.
class StdioTransport : public Transport
{
public:
    /// Starts it at once. The log must outlive this.
    StdioTransport(const ProcessRequest &process, ServerLog &log);
    ~StdioTransport() override;
    Q_DISABLE_COPY_MOVE(StdioTransport)

    [[nodiscard]] bool isOpen() const override { return m_problem.isEmpty(); }
    Task<Answer> exchange(Outgoing request, std::stop_token stop) override;
    Task<> notify(Outgoing notification) override;
    /// Closes its input, then sends SIGTERM, then kills it and all that it started.
    Task<> close() override;

private:
    void write(const QJsonObject &message);
    void readOutput();
    void readLine(const QByteArray &line);
    void reapOnceSilent();
    void fail(const QString &problem);

    ServerLog &m_log;
    Supervisor m_supervisor;
    QLocalSocket m_input;
    QLocalSocket m_output;
    QLocalSocket m_errors;
    QByteArray m_line;
    QString m_problem;
    std::map<qint64, Completion<Answer> *> m_waiting;
    std::stop_source m_ended;
};

} // namespace reins::mcp
