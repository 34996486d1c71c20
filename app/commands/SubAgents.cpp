#include "commands/Families.h"
#include "commands/SideChat.h"

namespace reins {

namespace {

struct SubAgent
{
    int key = 0;
    QString name;
    QString task;
    QList<std::pair<QString, QString>> turns;
    bool deleted = false;
};

/// Every sub-agent that the run has had, so that its key is its index. Each kept change has the key as
/// `sub_agent`, and then: name and task for a start, message and reply for a turn, or deleted.
QList<SubAgent> subAgentsOf(const Effects &effects)
{
    QList<SubAgent> agents;
    for (const QJsonObject &change : effects.kept()) {
        const int key = change["sub_agent"].toInt(-1);
        if (key == agents.size())
            agents.append({.key = key, .name = change["name"].toString(), .task = change["task"].toString()});
        if (key < 0 || key >= agents.size())
            continue;
        if (change.contains("deleted"))
            agents[key].deleted = true;
        else
            agents[key].turns.emplaceBack(change["message"].toString(), change["reply"].toString());
    }
    return agents;
}

CommandResult listOfSubAgents(const QList<SubAgent> &agents)
{
    constexpr qsizetype longestTask = 200;
    QStringList lines;
    QJsonArray data;
    for (const SubAgent &agent : agents) {
        if (agent.deleted)
            continue;
        lines.append(
            QString("%1: %2 (%3)")
                .arg(QString::number(agent.key), agent.name, agent.task.simplified().left(longestTask)));
        data.append(QJsonObject{{"key", agent.key}, {"name", agent.name}, {"task", agent.task}});
    }
    return {.output = lines.isEmpty() ? QString("There are no sub-agents.")
                                      : "The sub-agents, by key:\n" + lines.join('\n'),
            .data = {{"agents", data}}};
}

Result<SubAgent> findSubAgent(const QJsonObject &args, const Effects &effects)
{
    const QList<SubAgent> agents = subAgentsOf(effects);
    const qint64 key = args["key"].toInteger(-1);
    const bool known = key >= 0 && key < agents.size();
    if (known && !agents[key].deleted)
        return agents[key];
    const QString cause =
        known ? QString("Sub-agent %1 was deleted. %2") : QString("There is no sub-agent %1. %2");
    return failure(cause.arg(QString::number(key), listOfSubAgents(agents).output));
}

Task<CommandResult> talkToSubAgent(SubAgent agent, QString purpose, QString message, Effects &effects)
{
    const SideChat chat{.purpose = purpose,
                        .instructions = effects.prompts().render(
                            "helpers/sub-agent", {{"name", agent.name}, {"task", agent.task}}),
                        .turns = agent.turns,
                        .question = message,
                        .advice = "Send less at a time."};
    SideReply reply{.problem = "There is nothing to send: the message is empty."};
    if (!message.trimmed().isEmpty())
        reply = co_await askAside(chat, effects);
    CommandResult result = reply.toResult();
    result.data = {{"key", agent.key}, {"name", agent.name}};
    if (result.ok)
        result.keep = {{"sub_agent", agent.key}, {"message", message}, {"reply", reply.text}};
    co_return result;
}

Task<CommandResult> runStartAgent(QJsonObject args, Effects &effects)
{
    const SubAgent agent{.key = static_cast<int>(subAgentsOf(effects).size()),
                         .name = args.value("name").toString().simplified(),
                         .task = args.value("task").toString()};
    CommandResult result =
        co_await talkToSubAgent(agent, "start_agent", args.value("prompt").toString(), effects);
    if (!result.ok)
        co_return CommandResult::failed("No sub-agent was started. " + result.output);
    result.output.prepend(
        QString("%1 has the key %2, and replies:\n").arg(agent.name, QString::number(agent.key)));
    result.keep["name"] = agent.name;
    result.keep["task"] = agent.task;
    co_return result;
}

Task<CommandResult> runMessageAgent(QJsonObject args, Effects &effects)
{
    const Result<SubAgent> agent = findSubAgent(args, effects);
    if (!agent)
        co_return CommandResult::failed(agent.error());
    co_return co_await talkToSubAgent(*agent, "message_agent", args.value("message").toString(), effects);
}

Task<CommandResult> runListAgents(QJsonObject /*args*/, Effects &effects)
{
    co_return listOfSubAgents(subAgentsOf(effects));
}

Task<CommandResult> runDeleteAgent(QJsonObject args, Effects &effects)
{
    const Result<SubAgent> agent = findSubAgent(args, effects);
    if (!agent)
        co_return CommandResult::failed(agent.error());
    co_return CommandResult{
        .output = QString("Sub-agent %1, %2, is deleted.").arg(QString::number(agent->key), agent->name),
        .data = {{"key", agent->key}, {"name", agent->name}},
        .keep = {{"sub_agent", agent->key}, {"deleted", true}}};
}

} // namespace

QList<Command> subAgentCommands()
{
    constexpr CommandTraits::Store agents = CommandTraits::Store::SubAgents;
    const CommandTraits turn{CommandTraits::Role::SubAgentTurn, ModelTier::Cheap, agents, true};
    const ArgumentSpec key{"key", ArgumentSpec::Type::Integer};
    const QList<ArgumentSpec> keyAndName{key, {"name"}};
    return {
        {.spec = {.name = "start_agent",
                  .description = "Start a sub-agent: a chat with no commands.",
                  .arguments = {{"name"}, {"task"}, {"prompt"}},
                  .generates = keyAndName,
                  .traits = turn},
         .run = runStartAgent},
        {.spec = {.name = "message_agent",
                  .description = "Talk to a sub-agent.",
                  .arguments = {key, {"message"}},
                  .generates = keyAndName,
                  .traits = turn},
         .run = runMessageAgent},
        {.spec = {.name = "list_agents",
                  .description = "List sub-agents.",
                  .generates = {{"agents", ArgumentSpec::Type::List}},
                  .traits = {.store = agents}},
         .run = runListAgents},
        {.spec = {.name = "delete_agent",
                  .description = "Delete a sub-agent.",
                  .arguments = {key},
                  .generates = keyAndName,
                  .traits = {.store = agents, .changesStore = true}},
         .run = runDeleteAgent},
    };
}

} // namespace reins
