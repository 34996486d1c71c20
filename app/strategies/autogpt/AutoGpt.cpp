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

static Task<Proposal> propose(Effects &effects, Conversation &conversation, const QList<CommandSpec> &allowed)
{
    const QByteArray schema = proposalSchema(allowed, effects.model().server.servesSmallModels);
    const auto ask = [&conversation, schema](const QList<Message> &objection) {
        return conversation.ask({.purpose = "step", .messages = objection, .schema = schema});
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
    conversation.setFrame(commonSections(effects, conversation.window()), agentSections(effects, agent),
                          closingSections(effects, situation));
    if (!effects.options().task.isEmpty())
        conversation.setTask(taskSection(effects));
    if (state.history.isEmpty())
        conversation.setRecallQuery(agent.goals.join('\n'));
    conversation.addSituation(situation);
    SmallModelHelp help(effects, state, conversation, situation);
    co_await help.prepare();

    const Proposal proposal = co_await propose(effects, conversation, help.allowedOf(effects.commands()));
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
