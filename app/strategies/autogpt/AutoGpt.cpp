#include "strategies/autogpt/AutoGpt.h"

#include "strategies/Conversation.h"
#include "strategies/SmallModelHelp.h"
#include "strategies/UnusableReplies.h"
#include "strategies/autogpt/Replies.h"
#include "strategies/autogpt/Sections.h"
#include "util/Tr.h"

namespace reins::autogpt {

ChatRequest draftRequest(const Prompts &prompts, const QString &task)
{
    return {.purpose = "setup",
            .messages = {Message(role::system, {{"instructions", prompts.render("autogpt/setup")}}),
                         Message(role::user, {{"task", task}})},
            .maxTokens = 2048,
            .schema = agentDraftSchema()};
}

static Task<AgentProfile> setUp(Effects &effects)
{
    if (!effects.options().agent.goals.isEmpty())
        co_return AgentProfile(effects.options().agent);
    const auto ask = [&effects](const QList<Message> &objection) {
        ChatRequest request = draftRequest(effects.prompts(), effects.options().task);
        for (Message &message : request.messages)
            message = Message(message.role(),
                              {effects.section(message.sections().first().label, message.content())});
        request.messages += objection;
        request.maxTokens = std::min(request.maxTokens, effects.model().contextWindow / 4);
        return effects.ask(request);
    };
    AgentProfile draft = co_await askUntilUsable<AgentProfile>(effects, ask, readAgentDraft);
    draft.constraints = effects.options().agent.constraints;
    co_return co_await effects.confirmAgent(draft);
}

static bool asksForReasoning(const Effects &effects, const AgentState &state)
{
    return state.values.value("refuses_reasoning") != effects.options().model;
}

static void frame(const Effects &effects, const AgentState &state, Conversation &conversation,
                  const QList<Section> &closing)
{
    const AgentProfile agent = AgentProfile::fromJson(state.values.value("agent").toObject());
    conversation.setFrame(commonSections(effects, conversation.window(), asksForReasoning(effects, state)),
                          agentSections(effects, agent), closing);
    if (!effects.options().task.isEmpty())
        conversation.setTask(taskSection(effects));
}

static Task<ChatReply> askForProposal(Effects &effects, AgentState &state, Conversation &conversation,
                                      QList<CommandSpec> allowed, QList<Message> objection)
{
    for (;;) {
        const bool withReasoning = asksForReasoning(effects, state);
        const QByteArray schema =
            proposalSchema(allowed, effects.model().server.servesSmallModels, withReasoning);
        ChatReply reply = co_await conversation.ask(
            {.purpose = "step", .messages = std::exchange(objection, {}), .schema = schema});
        // Claude may take a field of that name for an attempt to draw out its hidden reasoning.
        if (!withReasoning || reply.refusal != "reasoning_extraction")
            co_return reply;
        state.values["refuses_reasoning"] = effects.options().model;
        effects.note(Note::notice(Tr::tr(
            "The model declines to write out its reasoning, so it is asked again without that field.")));
        frame(effects, state, conversation, {});
    }
}

static Task<Proposal> propose(Effects &effects, AgentState &state, Conversation &conversation,
                              const QList<CommandSpec> &allowed)
{
    const auto ask = [&, allowed](const QList<Message> &objection) {
        return askForProposal(effects, state, conversation, allowed, objection);
    };
    const auto read = [&effects](const ChatReply &reply) { return readProposal(reply, effects.commands()); };
    return askUntilUsable<Proposal>(effects, ask, read);
}

static Task<StepOutcome> step(Effects &effects, AgentState &state)
{
    AgentProfile agent = AgentProfile::fromJson(state.values.value("agent").toObject());
    if (agent.goals.isEmpty())
        agent = co_await setUp(effects);
    const Situation situation = effects.situation();
    agent = situation.agent.value_or(agent);
    state.values["agent"] = agent.toJson();

    Conversation conversation(effects, state);
    frame(effects, state, conversation, closingSections(effects, situation));
    if (state.history.isEmpty())
        conversation.setRecallQuery(agent.goals.join('\n'));
    conversation.addSituation(situation);
    SmallModelHelp help(effects, state, conversation, situation);
    co_await help.prepare();

    const Proposal proposal =
        co_await propose(effects, state, conversation, help.allowedOf(effects.commands()));
    effects.note(Note::thoughts(proposal.thoughts));
    conversation.addReply("reply", proposal.payload);

    const CommandOutcome outcome = co_await effects.run(proposal.call);
    if (outcome.kind == CommandOutcome::Kind::ReviewRequested) {
        co_await conversation.reviewOwnProposal("autogpt");
        co_return StepOutcome();
    }
    conversation.addOutcome(outcome);
    help.see(outcome);
    conversation.rememberStep(proposal.thoughts.text, outcome);
    conversation.setRecallQuery(
        QStringList{proposal.thoughts.text, proposal.thoughts.reasoning, proposal.thoughts.plan}.join('\n'));
    const bool finished = effects.traitsOf(outcome.call.name).role == CommandTraits::Role::Finish
                          && outcome.result.ok && !help.asksForEvidence();
    co_return finished ? StepOutcome{outcome.result.output} : StepOutcome();
}

static PartialTurn readPartial(const QString &text, const QString & /*calls*/)
{
    return {Thoughts::fromPartialReply(text)};
}

Strategy strategy()
{
    return {.guide = {.name = "autogpt",
                      .title = Tr::tr("Goals"),
                      .goodFor = Tr::tr("Open-ended work with files, code and the web"),
                      .taskLabel = Tr::tr("Task"),
                      .mainTemplate = "autogpt/constraints",
                      .hasAgent = true},
            .step = step,
            .readPartial = readPartial};
}

} // namespace reins::autogpt
