#include "strategies/react/React.h"

#include "agent/Arguments.h"
#include "agent/Origins.h"
#include "strategies/CommandList.h"
#include "strategies/ProjectSections.h"
#include "strategies/SmallModelHelp.h"
#include "strategies/UnusableReplies.h"
#include "strategies/react/Action.h"
#include "strategies/react/Labels.h"
#include "strategies/react/Reply.h"
#include "util/Tr.h"

#include <QLocale>

namespace reins::react {

/// Web search goes by `search` in all that the model reads. The gate knows it by both names.
static CommandSpec asTool(CommandSpec command)
{
    if (const qsizetype search = command.otherNames.indexOf("search"); search >= 0)
        command.name.swap(command.otherNames[search]);
    return command;
}

static QList<CommandSpec> toolsOf(const Effects &effects)
{
    QList<CommandSpec> tools = effects.commands();
    std::ranges::transform(tools, tools.begin(), asTool);
    return tools;
}

static CommandOutcome asObservation(const Effects &effects, CommandOutcome outcome)
{
    const QList<CommandSpec> tools = toolsOf(effects);
    if (const CommandSpec *tool = findCommand(tools, outcome.call.name))
        outcome.call.name = tool->name;
    else
        outcome.result.output.replace(listToolNames(effects.commands()), listToolNames(tools));
    return outcome;
}

QString toolLine(const CommandSpec &tool, bool described)
{
    QStringList keys;
    QString meanings;
    for (const ArgumentSpec &argument : tool.arguments) {
        const QString type = typeName(argument.type);
        keys.append('"' + argument.name + (argument.required ? QString("\": ") : QString("\"?: "))
                    + (type == "string" ? QString("...") : type));
        if (described && !argument.description.isEmpty())
            meanings += "\n  " + argument.name + ": " + argument.description;
    }
    QString input = '{' + keys.join(", ") + '}';
    if (const ArgumentSpec *plain = plainArgument(tool))
        input = keys.size() == 1 || !described ? plain->name : plain->name + ", or " + input;
    return "- " + tool.name + ": " + (described ? tool.description + ' ' : QString())
           + (keys.isEmpty() ? QString("No input.") : "Input: " + input) + meanings;
}

static Section toolSection(const Effects &effects, bool described)
{
    QStringList lines;
    for (const CommandSpec &tool : listedCommands(effects))
        lines.append(toolLine(asTool(tool), described));
    return effects.section("tools", effects.prompts().render("react/tools", {{"tools", lines.join('\n')}}));
}

static void frameQuestion(const Effects &effects, const Situation &situation, Conversation &conversation)
{
    const auto section = [&effects](const QString &name, const Prompts::Values &values = {}) {
        return effects.section(name, effects.prompts().render("react/" + name, values));
    };
    Section tools = toolSection(effects, true);
    if (tools.tokens > conversation.window() / 5)
        tools = withoutDescriptions(toolSection(effects, false));
    const QString today = QLocale::c().toString(situation.now, u"dddd d MMMM yyyy");
    conversation.setFrame(
        {section("instructions"), tools, section("format"), resourcesSection(effects)}, {},
        {section("next", {{"today", today}, {"left", QString::number(situation.stepsLeft)}})});
    conversation.setTask(section("question", {{"question", effects.options().goal()}}));
}

static Task<ChatReply> askForMove(Conversation &conversation, QList<Message> objection)
{
    ChatReply reply =
        co_await conversation.ask({.purpose = "step", .messages = objection, .stop = {stopSequence}});
    // The stop sequence may have been a line of a quoted block, whose rest would be lost.
    if (reply.finish == Finish::Stop && LabelledReply(reply.text).endsInsideFence())
        reply = co_await conversation.ask({.purpose = "step"});
    co_return reply;
}

Task<Turn> takeTurn(Effects &effects, Conversation &conversation)
{
    const auto ask = [&](const QList<Message> &objection) { return askForMove(conversation, objection); };
    const LaterActions later =
        effects.model().server.servesSmallModels ? LaterActions::Ignored : LaterActions::Refused;
    const auto read = [&effects, later](const ChatReply &reply) {
        return readMove(reply, toolsOf(effects), later);
    };
    const Move move = co_await askUntilUsable<Move>(effects, ask, read);
    effects.note(Note::thoughts({.text = move.thought}));
    conversation.addReply("reply", move.payload);
    if (!move.call)
        co_return Turn{.thought = move.thought, .answer = move.answer};

    const CommandOutcome outcome = asObservation(effects, co_await effects.run(*move.call));
    if (outcome.kind == CommandOutcome::Kind::ReviewRequested) {
        co_await conversation.reviewOwnProposal("react");
        co_return Turn();
    }
    conversation.addPrompt("observation", "react/observation");
    conversation.addOutcome(outcome);
    co_return Turn{.thought = move.thought, .outcome = outcome};
}

static bool offers(const CommandSpec &command)
{
    return command.traits.role != CommandTraits::Role::Finish;
}

static Task<StepOutcome> step(Effects &effects, AgentState &state)
{
    const Situation situation = effects.situation();
    Conversation conversation(effects, state);
    frameQuestion(effects, situation, conversation);
    if (state.history.isEmpty())
        conversation.setRecallQuery(effects.options().goal());
    conversation.addSituation(situation);
    SmallModelHelp help(effects, state, conversation, situation);
    co_await help.prepare();

    const Turn turn = co_await takeTurn(effects, conversation);
    if (turn.outcome) {
        conversation.rememberStep(turn.thought, *turn.outcome);
        help.see(*turn.outcome);
    }
    if (!turn.thought.isEmpty())
        conversation.setRecallQuery(turn.thought);
    co_return turn.answer &&help.asksForEvidence() ? StepOutcome() : StepOutcome{turn.answer};
}

PartialTurn readPartial(const QString &text, const QString & /*calls*/)
{
    const PartialMove move = readPartialMove(text);
    return {.thoughts = {move.thought},
            .action = QString(move.action + ' ' + move.input).trimmed(),
            .answer = move.answer};
}

Strategy strategy()
{
    return {.guide = {.name = "react",
                      .title = Tr::tr("Question"),
                      .goodFor = Tr::tr("Looking up an answer, even with a small model"),
                      .taskLabel = Tr::tr("Question"),
                      .taskHint = Tr::tr("What do you want to know?"),
                      .mainTemplate = "react/instructions",
                      .speaksOfActions = true},
            .step = step,
            .offers = offers,
            .readPartial = readPartial};
}

} // namespace reins::react
