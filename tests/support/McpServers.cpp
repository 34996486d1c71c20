#include "support/McpServers.h"

#include "support/Await.h"
#include "support/Files.h"
#include "util/Json.h"

#include <QJsonDocument>

namespace reins::test {

McpScript::McpScript(const QString &name)
{
    makeFile(path("server.py"), contentOf(":/data/mcp/" + name));
}

McpScript::~McpScript()
{
    m_process.kill();
    m_process.waitForFinished();
}

QString McpScript::serve(const QString &python, const QStringList &arguments)
{
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start(python, QStringList{"-I", path("server.py")} + arguments);
    while (!m_process.canReadLine()) {
        if (!m_process.waitForReadyRead(120'000))
            qFatal("The MCP server did not start.");
    }
    return QString("http://127.0.0.1:%1/mcp").arg(m_process.readLine().trimmed().toInt());
}

ScriptedMcp::ScriptedMcp(const QStringList &traits)
    : config{.name = "lab"}
    , m_script("scripted_server.py")
{
    const QString python = "/usr/bin/python3";
    const QStringList arguments = QStringList{m_script.path("record")} + traits;
    config.folder = m_script.path({});
    if (traits.contains("http")) {
        config.url = m_script.serve(python, arguments);
    } else {
        config.command = python;
        config.args = QStringList{"-I", m_script.path("server.py")} + arguments;
    }
}

QString ScriptedMcp::file() const
{
    const QJsonObject servers{{config.name, config.toJson()}};
    makeFile(m_script.path("mcp.json"), toJsonText(QJsonObject{{"mcpServers", servers}}));
    return m_script.path("mcp.json");
}

QList<QJsonObject> ScriptedMcp::record() const
{
    QList<QJsonObject> entries;
    for (const QByteArray &line : contentOf(m_script.path("record")).split('\n'))
        entries.append(QJsonDocument::fromJson(line).object());
    entries.removeAll(QJsonObject());
    return entries;
}

QList<QJsonObject> ScriptedMcp::received(const QString &method) const
{
    QList<QJsonObject> messages = record();
    messages.removeIf([&method](const QJsonObject &entry) {
        return entry.contains("pid") || entry["method"].toString() != method;
    });
    return messages;
}

QList<int> ScriptedMcp::processes() const
{
    QList<int> ids;
    for (const QJsonObject &entry : record()) {
        if (entry.contains("pid"))
            ids.append(entry["pid"].toInt());
    }
    return ids;
}

bool ScriptedMcp::hasProcessLeft() const
{
    return std::ranges::any_of(processes(),
                               [](int id) { return QFile::exists("/proc/" + QString::number(id)); });
}

McpClient::McpClient(const mcp::ServerConfig &config, const QString &workspace)
    : server(config, workspace, 120)
{
}

McpClient::~McpClient()
{
    QCoro::waitFor(server.close());
}

QString McpClient::listTools()
{
    const Result<QList<mcp::Tool>> listed = await(server.listTools(stop.get_token()));
    tools = listed.value_or(QList<mcp::Tool>());
    QStringList names;
    for (const mcp::Tool &tool : std::as_const(tools))
        names.append(tool.name);
    return listed ? names.join(' ') : listed.error();
}

Task<CommandResult> McpClient::begin(const QString &tool, const QJsonObject &args)
{
    const auto listed = std::ranges::find(tools, tool, &mcp::Tool::name);
    return server.call(listed == tools.end() ? mcp::Tool{.name = tool} : *listed, args, stop.get_token());
}

CommandResult McpClient::call(const QString &tool, const QJsonObject &args)
{
    return await(begin(tool, args));
}

} // namespace reins::test
