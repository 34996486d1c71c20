#pragma once

#include "mcp/Session.h"
#include "mcp/Tool.h"

namespace reins::mcp {

/// An MCP server as a run sees it. It is started when it is first needed, and again after it has died or
/// hung. Nothing that it gives holds the server's keys. Use it on one thread, and await close() before
/// destroying it.
class Server
{
public:
    /// `callSeconds` counts where the entry has no time-out of its own.
    Server(ServerConfig config, QString workspace, int callSeconds);

    /// All of them, those that are switched off included.
    Task<Result<QList<Tool>>> listTools(std::stop_token stop);
    /// A call that may have been carried out is never sent again.
    Task<CommandResult> call(Tool tool, QJsonObject args, std::stop_token stop);
    Task<> close();

    [[nodiscard]] const ServerConfig &config() const { return m_config; }
    /// Name, version and protocol, once it has answered.
    [[nodiscard]] QString identity() const { return m_secrets.hide(m_identity); }
    [[nodiscard]] QString instructions() const { return m_secrets.hide(m_instructions); }
    /// The end of its standard error, since it was last started.
    [[nodiscard]] QString log() const { return m_secrets.hide(m_log.text()); }

private:
    Task<Result<>> ensureOpen(std::stop_token stop);
    Task<Result<>> open(std::stop_token stop);
    Task<Answer> request(QString method, QJsonObject params, QMap<QString, QString> mirrored, int seconds,
                         std::stop_token stop);
    [[nodiscard]] Tool readTool(const nlohmann::ordered_json &json) const;
    [[nodiscard]] QString problemOf(const Answer &answer, int seconds, const QString &setting) const;

    ServerConfig m_config;
    QString m_workspace;
    int m_callSeconds;
    ServerSecrets m_secrets;
    ServerLog m_log;
    QString m_identity;
    QString m_instructions;
    /// Requests under way share it, and the last of them closes one that was given up.
    std::shared_ptr<Session> m_session;
    std::shared_ptr<Completion<bool>> m_opening;
};

using Servers = QList<std::shared_ptr<Server>>;

/// Closes them side by side.
Task<> closeAll(Servers servers);

/// What a server showed when it was started, asked for its tools and closed.
struct Probe
{
    Result<QList<Tool>> tools;
    QString identity;
    QString log;
};

/// Works through the calling thread's event loop, with an empty folder as the workspace.
QFuture<Probe> probeServer(const ServerConfig &config, const std::stop_token &stop);

} // namespace reins::mcp
