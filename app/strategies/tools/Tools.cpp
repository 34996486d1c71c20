#include "strategies/tools/Tools.h"

#include "agent/Origins.h"
#include "chat/LenientJson.h"
#include "strategies/CommandList.h"
#include "strategies/Conversation.h"
#include "strategies/ProjectSections.h"
#include "strategies/SmallModelHelp.h"
#include "strategies/UnusableReplies.h"
#include "strategies/autogpt/Sections.h"
#include "strategies/tools/Calls.h"
#include "strategies/tools/TextCalls.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QCryptographicHash>

namespace reins::tools {

using CallOutcomes = QList<std::optional<CommandOutcome>>;

/// Once it is text, it stays so for that model, whose history is written in it.
static CallForm chooseCallForm(Effects &effects, AgentState &state)
{
    const QString &model = effects.options().model;
    if (effects.model().server.dropsTools && state.values.value("calls_as_text") != model) {
        state.values["calls_as_text"] = model;
        effects.note(Note::notice(Tr::tr("The server's chat template leaves out tools or their calls, "
                                         "so they are carried as text.")));
    }
    if (state.values.value("calls_as_text") != model)
        return CallForm::Native;
    state.history = withCallsAsText(effects, state.history);
    return CallForm::Text;
}

/// A model can make a native call only of a tool that is listed, so a secondary one is listed from when it is
/// first named.
static void listCommandsIn(const QString &text, const Effects &effects, AgentState &state)
{
    QStringList names = toStringList(state.values.value("also_listed")) + secondaryCommandsIn(effects, text);
    names.removeDuplicates();
    if (!names.isEmpty())
        state.values["also_listed"] = QJsonArray::fromStringList(names);
}

static void frameTask(const Effects &effects, const Situation &situation, const QList<Tool> &tools,
                      CallForm form, Conversation &conversation)
{
    const auto section = [&effects](const QString &name, const Prompts::Values &values = {}) {
        return effects.section(name, effects.prompts().render("tools/" + name, values));
    };
    QList<Section> common{section("instructions")};
    QList<Section> closing = autogpt::situationSections(effects, situation);
    if (form == CallForm::Text) {
        closing.append(section("next"));
        const QList<CommandSpec> listed = listedCommands(effects) << finishingCall();
        common.append(section("as-text", {{"tools", commandLines(listed, true)}}));
        if (common.last().tokens > conversation.window() / 3)
            common.last() = withoutDescriptions(section("as-text", {{"tools", commandLines(listed, false)}}));
    } else {
        common.append(section("native"));
        if (!tools.isEmpty() && std::ranges::all_of(tools, &QString::isEmpty, &Tool::description))
            common.first() = withoutDescriptions(common.first());
    }
    QList<Section> own;
    if (const AgentProfile &agent = effects.options().agent; !agent.name.isEmpty() && !agent.role.isEmpty())
        own.append(section("identity", {{"name", agent.name}, {"role", agent.role}}));
    conversation.setFrame(common << resourcesSection(effects), own, closing);
    conversation.setTask(section("task", {{"task", effects.options().goal()}}));
    conversation.setTools(form == CallForm::Native ? tools : QList<Tool>());
}

static Task<ToolTurn> askForTurn(Effects &effects, Conversation &conversation, const Toolbox &toolbox,
                                 CallForm form, const SmallModelHelp &help)
{
    const QByteArray schema =
        form == CallForm::Text ? textReplySchema(help.allowedOf(effects.commands() + QList{finishingCall()}),
                                                 effects.model().server.servesSmallModels)
                               : QByteArray();
    const auto ask = [&conversation, schema](const QList<Message> &objection) {
        return conversation.ask({.purpose = "step", .messages = objection, .schema = schema});
    };
    const auto read = [&toolbox, form, step = effects.step()](const ChatReply &reply) {
        return readToolTurn(reply, toolbox, step, form);
    };
    return askUntilUsable<ToolTurn>(effects, ask, read);
}

/// Counts the steps running in which a value was the same and not empty.
static int countStreak(AgentState &state, const QString &name, const QString &value)
{
    const QJsonValue before = state.values.take(name);
    if (value.isEmpty())
        return 0;
    const int count = before["value"] == value ? before["count"].toInt() + 1 : 1;
    state.values[name] = QJsonObject{{"value", value}, {"count", count}};
    return count;
}

/// The engine sees a loop of one command or two. This stands for a longer round of them.
static QString fingerprintOfRound(const CallOutcomes &outcomes)
{
    if (outcomes.size() <= 2)
        return {};
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const std::optional<CommandOutcome> &outcome : outcomes) {
        if (!outcome || outcome->kind != CommandOutcome::Kind::Ran)
            return {};
        hash.addData(toJsonText(QJsonArray{outcome->call.name, outcome->call.args, outcome->result.output}));
    }
    return QString::fromLatin1(hash.result().toHex().left(16));
}

/// Gives every call its result, whatever became of it. True if the user wants one reviewed.
static bool answerCalls(Effects &effects, Conversation &conversation, const ToolTurn &turn,
                        const CallOutcomes &outcomes)
{
    bool review = false;
    for (qsizetype i = 0; i < turn.calls.size(); ++i) {
        const Call &call = turn.calls.at(i);
        const std::optional<CommandOutcome> &outcome = outcomes.at(i);
        if (!call.fault.isEmpty()) {
            effects.note({Note::Kind::Unusable, call.command.name + ": " + call.fault});
            conversation.addPrompt("unreadable call", "tools/unreadable", {{"fault", call.fault}},
                                   call.written.id);
        } else if (!outcome || outcome->kind == CommandOutcome::Kind::ReviewRequested) {
            conversation.addPrompt("not run", "tools/not-run", {}, call.written.id);
            review = true;
        } else {
            conversation.addOutcome(*outcome, call.written.id, static_cast<int>(turn.calls.size()));
            conversation.rememberStep(turn.text, *outcome);
        }
    }
    return review;
}

static void pauseIfStuck(Effects &effects, int unreadableSteps, int sameRounds)
{
    constexpr int roundsAllowed = 5;
    if (unreadableSteps > 0 && unreadableSteps % unusableRepliesAllowed == 0) {
        effects.pause(
            StopCause::Replies,
            Tr::tr("The model's calls could not be read in %1 replies in a row, so nothing was run. "
                   "Resume to ask again, or choose a stronger model.")
                .arg(unusableRepliesAllowed));
    }
    if (sameRounds > 0 && sameRounds % roundsAllowed == 0) {
        effects.pause(StopCause::Loop,
                      Tr::tr("The agent is in a loop: it has made the same calls %1 times with the same "
                             "results. Tell it what to do differently, or resume to let it try again.")
                          .arg(roundsAllowed));
    }
}

static bool offers(const CommandSpec &command)
{
    return command.traits.role != CommandTraits::Role::Finish;
}

static Task<StepOutcome> step(Effects &effects, AgentState &state)
{
    const Situation situation = effects.situation();
    const Toolbox toolbox(effects.commands());
    Conversation conversation(effects, state);
    const CallForm form = chooseCallForm(effects, state);
    listCommandsIn(situation.messages.join('\n'), effects, state);
    const QList<CommandSpec> listed =
        listedCommands(effects, toStringList(state.values.value("also_listed")));
    frameTask(effects, situation, toolbox.tools(effects, listed, conversation.window() / 3), form,
              conversation);
    if (state.history.isEmpty())
        conversation.setRecallQuery(effects.options().goal());
    conversation.addSituation(situation);
    SmallModelHelp help(effects, state, conversation, situation);
    co_await help.prepare();

    const ToolTurn turn = co_await askForTurn(effects, conversation, toolbox, form, help);
    QList<ToolCall> written;
    QStringList thought{turn.text};
    for (const Call &call : turn.calls) {
        written.append(call.written);
        thought.append(call.written.arguments);
    }
    if (turn.written.isEmpty())
        conversation.addReply("reply", turn.text, written);
    else
        conversation.addReply("reply", turn.written);
    if (turn.calls.isEmpty())
        co_return help.asksForEvidence() ? StepOutcome() : StepOutcome{turn.text};
    if (!turn.text.isEmpty())
        effects.note(Note::thoughts({.text = turn.text}));

    CallOutcomes outcomes = co_await runCalls(effects, turn.calls);
    const int sameRounds = countStreak(state, "round", fingerprintOfRound(outcomes));
    if (std::optional<CommandOutcome> &last = outcomes.last())
        last->repeats = std::max(last->repeats, sameRounds);
    for (const std::optional<CommandOutcome> &outcome : std::as_const(outcomes)) {
        if (outcome)
            help.see(*outcome);
        // The advice after a failed program may be to install a package.
        if (outcome && !outcome->result.ok && outcome->result.data.contains("exit_code"))
            listCommandsIn(outcome->result.output.section('\n', -1), effects, state);
    }
    if (answerCalls(effects, conversation, turn, outcomes))
        co_await conversation.reviewOwnProposal("tools");
    conversation.setRecallQuery(thought.join('\n'));

    const bool readable = std::ranges::any_of(turn.calls, &QString::isEmpty, &Call::fault);
    pauseIfStuck(effects, countStreak(state, "unreadable", readable ? QString() : QString("all")),
                 sameRounds);
    co_return StepOutcome();
}

static PartialTurn readPartial(const QString &text, const QString &calls)
{
    // A long file would push everything else out of view, so only the ends of it are shown.
    constexpr qsizetype longest = 400;
    const QString shown =
        calls.size() > longest ? calls.left(longest / 4) + " … " + calls.right(longest * 3 / 4) : calls;
    const QString words = withoutReasoning(text).trimmed().toString();
    // So a reply begins where tools are carried as text.
    if (const QJsonObject call = words.startsWith(u'{') ? findPartialJson(words).value(0) : QJsonObject();
        call.contains("thought"))
        return {.thoughts = {call["thought"].toString()},
                .calls =
                    QString(call["name"].toString() + u' ' + toDisplayText(call["arguments"]).left(longest))
                        .trimmed()};
    return {.thoughts = {words}, .calls = shown};
}

Strategy strategy()
{
    return {.guide = {.name = "tools",
                      .title = Tr::tr("Tool calls"),
                      .goodFor = Tr::tr("Any task, with a model trained to call tools"),
                      .taskLabel = Tr::tr("Task"),
                      .taskHint = Tr::tr("What should the agent do?"),
                      .mainTemplate = "tools/instructions"},
            .step = step,
            .offers = offers,
            .readPartial = readPartial,
            .sendsTools = true};
}

} // namespace reins::tools
