#include "engine/run/McpOffer.h"

#include "agent/Arguments.h"
#include "commands/McpCommands.h"
#include "engine/gates/Approval.h"
#include "util/AwaitAll.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins {

static bool namesToolOf(const QString &rule, const mcp::Server &server)
{
    return rule.startsWith(server.config().prefix(), Qt::CaseInsensitive);
}

static QStringList namedByRules(const RunPlan &plan)
{
    return plan.options.approval.allow + plan.options.approval.deny;
}

Result<> checkMcpRules(const RunPlan &plan)
{
    QStringList patterns;
    for (const auto &server : plan.mcpServers)
        patterns.append(server->config().prefix() + "TOOL");
    for (const QString &rule : namedByRules(plan)) {
        const auto isItsServer = [&rule](const auto &server) { return namesToolOf(rule, *server); };
        if (findCommand(plan.specs(), rule) || std::ranges::any_of(plan.mcpServers, isItsServer))
            continue;
        const QString known = patterns.isEmpty() ? Tr::tr("No MCP server is set up.")
                                                 : Tr::tr("MCP tools are named %1.").arg(patterns.join(", "));
        return failure(Tr::tr("A rule names “%1”, which is no command. %2").arg(rule, known));
    }
    return {};
}

static void noteOnMcp(RunContext &run, const Note &note)
{
    run.append(note, EffectKey("mcp"));
}

static void warnOfIdleRules(RunContext &run, const mcp::Server &server, const QList<mcp::Tool> &tools)
{
    QList<CommandSpec> specs;
    for (const mcp::Tool &tool : tools)
        specs.append({.name = mcpCommandName(tool, specs)});
    for (const QString &rule : namedByRules(run.plan)) {
        if (namesToolOf(rule, server) && !rule.endsWith("__*")
            && !findCommand(specs + run.plan.specs(), rule)) {
            noteOnMcp(run, Note::warning(Tr::tr("A rule names “%1”, but that server's tools are: %2.")
                                             .arg(rule, listNames(specs))));
        }
    }
}

static void warnOfUnknownNames(RunContext &run, const mcp::ServerConfig &config,
                               const QList<mcp::Tool> &tools)
{
    QStringList known;
    for (const mcp::Tool &tool : tools)
        known.append(tool.name);
    QStringList unknown = config.disabledTools + config.includeTools.value_or(QStringList());
    unknown.removeIf([&](const QString &listed) {
        return std::ranges::any_of(known,
                                   [&](const QString &tool) { return config.isSameTool(listed, tool); });
    });
    if (!unknown.isEmpty())
        noteOnMcp(run, Note::warning(Tr::tr("The entry of the MCP server “%1” names tools that it does not "
                                            "have: %2. Its tools are: %3.")
                                         .arg(config.name, unknown.join(", "), known.join(", "))));
}

static QList<mcp::Tool> toolsToOffer(RunContext &run, const mcp::Server &server,
                                     const Result<QList<mcp::Tool>> &listed)
{
    const mcp::ServerConfig &config = server.config();
    QList<mcp::Tool> tools = listed.value_or(fromJsonArray<mcp::Tool>(run.log.record().mcpTools));
    tools.removeIf([&config](const mcp::Tool &tool) { return tool.server != config.name; });
    if (listed) {
        warnOfIdleRules(run, server, tools);
        warnOfUnknownNames(run, config, tools);
    } else {
        const QString text =
            tools.isEmpty() ? Tr::tr("The MCP server “%1” did not start, so its tools are not offered. %2")
                            : Tr::tr("The MCP server “%1” did not start. It is tried again when one of its "
                                     "tools is called. %2");
        noteOnMcp(run, Note::warning(text.arg(config.name, listed.error())));
    }
    tools.removeIf([&config](const mcp::Tool &tool) { return !config.isOn(tool.name); });
    for (mcp::Tool &tool : tools)
        tool.commandClass = config.toolClasses.value(tool.name, CommandClass::External);
    // One tool carries them for all, since the tools are what the journal keeps.
    if (listed && !tools.isEmpty())
        tools.first().serverInstructions = server.instructions();
    return tools;
}

Task<> offerMcpTools(RunContext &run, SecretGuard &secrets)
{
    RunPlan &plan = run.plan;
    mcp::Servers servers = plan.mcpServers;
    servers.removeIf([](const auto &server) { return server->config().disabled; });
    QStringList names;
    for (const auto &server : std::as_const(servers))
        names.append(server->config().name);
    if (!names.isEmpty())
        noteOnMcp(run, Note::notice(Tr::tr("Connecting to MCP servers: %1").arg(names.join(", "))));

    std::vector<Task<Result<QList<mcp::Tool>>>> listing;
    for (const auto &server : std::as_const(servers))
        listing.push_back(server->listTools(run.control.stopToken()));
    QList<Result<QList<mcp::Tool>>> listed = co_await awaitAll(std::move(listing));
    run.control.haltIfStopped();
    // A failure quotes the server's log.
    for (Result<QList<mcp::Tool>> &ofServer : listed) {
        if (!ofServer) {
            co_await secrets.update(false);
            ofServer = failure(secrets.hide(ofServer.error()));
        }
    }

    QList<mcp::Tool> tools;
    for (qsizetype i = 0; i < servers.size(); ++i)
        tools += toolsToOffer(run, *servers.at(i), listed.at(i));
    if (const QJsonArray offered = toJsonArray(tools); offered != run.log.record().mcpTools)
        run.log.append(ToolsEvent{offered});
    plan.commands += mcpCommands(tools, servers, plan.specs());
}

} // namespace reins
