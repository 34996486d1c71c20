#include "strategies/tools/Tools.h"

#include "core/Json.h"
#include "core/Origins.h"
#include "core/Tr.h"
#include "strategies/Asking.h"
#include "strategies/Conversation.h"
#include "strategies/autogpt/Sections.h"
#include "strategies/tools/Calls.h"

#include <QCryptographicHash>

namespace reins::tools {

using CallOutcomes = QList<std::optional<CommandOutcome>>;

static void frameTask(const Effects &effects, const Situation &situation, const Toolbox &toolbox,
                      Conversation &conversation)
{
    const auto section = [&effects](const QString &name, const Prompts::Values &values = {}) {
        return effects.section(name, effects.prompts().render("tools/" + name, values));
    };
    const QList<Tool> tools = toolbox.tools(effects, conversation.window() / 3);
    QList<Section> system{section("instructions"), autogpt::resourcesSection(effects)};
    if (!tools.isEmpty() && std::ranges::all_of(tools, &QString::isEmpty, &Tool::description))
        system.first() = withoutDescriptions(system.first());
    if (const AgentProfile &agent = effects.options().agent; !agent.name.isEmpty() && !agent.role.isEmpty())
        system.prepend(section("identity", {{"name", agent.name}, {"role", agent.role}}));
    conversation.setFrame(system, autogpt::situationSections(effects, situation));
    conversation.setTask(section("task", {{"task", effects.options().goal()}}));
    conversation.setTools(tools);
}

static Task<ToolTurn> askForTurn(Effects &effects, Conversation &conversation, const Toolbox &toolbox)
{
    const auto ask = [&conversation](const QList<Message> &objection) {
        return conversation.ask({.purpose = "step", .messages = objection});
    };
    const auto read = [&toolbox, step = effects.step()](const ChatReply &reply) {
        return readToolTurn(reply, toolbox, step);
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
            effects.note("unusable", {{"text", call.command.name + ": " + call.fault}});
            conversation.tell("unreadable call", "tools/unreadable", {{"fault", call.fault}},
                              call.written.id);
        } else if (!outcome || outcome->kind == CommandOutcome::Kind::ReviewRequested) {
            conversation.tell("not run", "tools/not-run", {}, call.written.id);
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

bool offers(const QString &command)
{
    return command != "task_complete";
}

Task<StepOutcome> step(Effects &effects, AgentState &state)
{
    const Situation situation = effects.situation();
    const Toolbox toolbox(effects.commands());
    Conversation conversation(effects, state);
    frameTask(effects, situation, toolbox, conversation);
    if (state.history.isEmpty())
        conversation.think(effects.options().goal());
    conversation.hear(situation);

    const ToolTurn turn = co_await askForTurn(effects, conversation, toolbox);
    QList<ToolCall> written;
    QStringList thought{turn.text};
    for (const Call &call : turn.calls) {
        written.append(call.written);
        thought.append(call.written.arguments);
    }
    conversation.addReply("reply", turn.text, written);
    if (turn.calls.isEmpty())
        co_return StepOutcome{turn.text};
    if (!turn.text.isEmpty())
        effects.note("thoughts", {{"text", turn.text}});

    CallOutcomes outcomes = co_await runCalls(effects, turn.calls);
    const int sameRounds = countStreak(state, "round", fingerprintOfRound(outcomes));
    if (std::optional<CommandOutcome> &last = outcomes.last())
        last->repeats = std::max(last->repeats, sameRounds);
    if (answerCalls(effects, conversation, turn, outcomes))
        co_await conversation.reviewOwnProposal("tools");
    conversation.think(thought.join('\n'));

    const bool readable = std::ranges::any_of(turn.calls, &QString::isEmpty, &Call::fault);
    pauseIfStuck(effects, countStreak(state, "unreadable", readable ? QString() : QString("all")),
                 sameRounds);
    co_return StepOutcome();
}

} // namespace reins::tools
