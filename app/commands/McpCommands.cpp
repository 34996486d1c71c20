#include "commands/McpCommands.h"

#include "agent/Arguments.h"
#include "agent/Effects.h"
#include "commands/McpSchema.h"
#include "mcp/ServerFile.h"
#include "util/Tr.h"
#include "workspace/Paths.h"

namespace reins {

static Result<mcp::ServerConfigs> serversOfRunFile(const CommandSetup &setup)
{
    const QString &file = setup.options.mcpFile;
    if (file.isEmpty())
        return {};
    if (setup.agentCanWrite(file)) {
        return failure(Tr::tr("%1 names programs that run outside the sandbox, but the agent could "
                              "rewrite it. Move it out of the workspace and the granted folders, or import "
                              "it under Settings ▸ MCP Servers.")
                           .arg(file));
    }
    return mcp::readServerFile(file);
}

Result<mcp::Servers> mcpServersFor(const CommandSetup &setup)
{
    const Result<mcp::ServerConfigs> own = serversOfRunFile(setup);
    Result<mcp::ServerConfigs> saved = mcp::loadSavedServers(setup.dataFolder);
    if (!own || !saved)
        return failure(own ? saved.error() : own.error());
    saved->removeIf(
        [&own](const mcp::ServerConfig &server) { return mcp::indexOfNamesake(*own, server) >= 0; });
    mcp::Servers servers;
    for (const mcp::ServerConfig &config : *saved + *own) {
        servers.append(std::make_shared<mcp::Server>(config, setup.workspace.root(),
                                                     setup.options.sandbox.timeoutSeconds));
    }
    return servers;
}

QString mcpCommandName(const mcp::Tool &tool, const QList<CommandSpec> &taken)
{
    constexpr qsizetype longestName = 64;
    QString name = mcp::ServerConfig{.name = tool.server}.prefix() + mcp::plainName(tool.name);
    if (name.size() <= longestName && !findCommand(taken, name))
        return name;
    const QString digest = mcp::nameDigest(tool.name);
    return name.left(longestName - digest.size() - 1) + '_' + digest;
}

static Task<CommandResult> callMcpTool(std::shared_ptr<mcp::Server> server, mcp::Tool tool, QJsonObject args,
                                       std::stop_token stop)
{
    if (!server)
        co_return CommandResult::failed(QString("The MCP server \"%1\" is not set up.").arg(tool.server));
    co_return co_await server->call(tool, argumentsForTool(tool, args), stop);
}

static Command commandOfTool(const mcp::Tool &tool, const std::shared_ptr<mcp::Server> &server)
{
    const auto run = [server, tool](const QJsonObject &args, Effects &effects) {
        return callMcpTool(server, tool, args, effects.stopToken());
    };
    const QString warning = Tr::tr("This goes to the MCP server “%1”, outside the sandbox.").arg(tool.server);
    return {.spec = specOfTool(tool),
            .commandClass = tool.commandClass,
            .touches = Touches::AnyFile,
            .run = run,
            .preview = [warning](const QJsonObject & /*args*/, const KnownFile & /*known*/) {
                return CommandPreview{.warning = warning};
            }};
}

QList<Command> mcpCommands(const QList<mcp::Tool> &tools, const mcp::Servers &servers,
                           QList<CommandSpec> taken)
{
    QList<Command> commands;
    for (const mcp::Tool &tool : tools) {
        const auto server = std::ranges::find_if(
            servers, [&tool](const auto &candidate) { return candidate->config().name == tool.server; });
        Command command = commandOfTool(tool, server == servers.end() ? nullptr : *server);
        command.spec.name = mcpCommandName(tool, taken);
        taken.append(command.spec);
        commands.append(command);
    }
    return commands;
}

} // namespace reins
