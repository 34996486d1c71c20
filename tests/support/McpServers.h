#pragma once

#include "mcp/Server.h"

#include <QProcess>
#include <QTemporaryDir>

namespace reins::test {

/// A Python script of tests/data/mcp, in a folder of its own.
class McpScript
{
public:
    explicit McpScript(const QString &name);
    ~McpScript();
    Q_DISABLE_COPY_MOVE(McpScript)

    [[nodiscard]] QString path(const QString &name) const { return m_folder.filePath(name); }
    /// Starts it as an HTTP server that prints its port, and gives the address.
    QString serve(const QString &python, const QStringList &arguments);

private:
    QTemporaryDir m_folder;
    QProcess m_process;
};

/// scripted_server.py, which lists the traits that it can be given. Its entry is named "lab".
class ScriptedMcp
{
public:
    explicit ScriptedMcp(const QStringList &traits = {});

    /// Writes `config` as an mcpServers file, and gives its path.
    [[nodiscard]] QString file() const;
    /// The messages that it has had with this method. Replies have none.
    [[nodiscard]] QList<QJsonObject> received(const QString &method) const;
    [[nodiscard]] qsizetype calls() const { return received("tools/call").size(); }
    /// Its own and its children's, of every start.
    [[nodiscard]] QList<int> processes() const;
    [[nodiscard]] bool hasProcessLeft() const;

    mcp::ServerConfig config;

private:
    [[nodiscard]] QList<QJsonObject> record() const;

    McpScript m_script;
};

/// A server that is closed when the test leaves, however it leaves.
struct McpClient
{
    explicit McpClient(const mcp::ServerConfig &config, const QString &workspace = {});
    ~McpClient();
    Q_DISABLE_COPY_MOVE(McpClient)

    /// The names with spaces between them, or the failure.
    QString listTools();
    /// With the tool's schema, if it has been listed.
    Task<CommandResult> begin(const QString &tool, const QJsonObject &args = {});
    CommandResult call(const QString &tool, const QJsonObject &args = {});

    mcp::Server server;
    QList<mcp::Tool> tools;
    std::stop_source stop;
};

} // namespace reins::test
