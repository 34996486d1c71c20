#include "strategies/graph/Graph.h"

#include "agent/Arguments.h"
#include "strategies/graph/PlanText.h"
#include "strategies/graph/Planner.h"
#include "strategies/graph/Review.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <algorithm>

// The state's values:
//   plan      the plan that the next step runs
//   nodeN:    the data of finished node N
//   failures  how many plans have failed since the last answer or message
//   told      what nodes have told the user since the last answer
//   ran       the nodes that have finished since the last answer

namespace reins::graph {

constexpr int replansAllowed = 2;

static NodeData finishedNodes(const AgentState &state)
{
    NodeData finished;
    for (auto value = state.values.begin(); value != state.values.end(); ++value) {
        if (const std::optional<int> id = nodeOfEffect(EffectKey(value.key())))
            finished.insert(*id, value->toObject());
    }
    return finished;
}

static bool userSpoke(const Situation &situation)
{
    return situation.agent || !situation.messages.isEmpty();
}

static void keepFinished(const Effects &effects, AgentState &state, const QList<NodeEnd> &ends)
{
    QJsonArray told = state.values.value("told").toArray();
    QJsonArray ran = state.values.value("ran").toArray();
    for (const NodeEnd &end : ends) {
        if (end.status != NodeEnd::Status::Done)
            continue;
        const CommandCall &call = end.outcome.call;
        state.values[branchOf(end.id) + ':'] = end.data();
        ran.append(QString(call.name + ' ' + call.args["filename"].toString()).trimmed());
        const CommandTraits::Role role = effects.traitsOf(call.name).role;
        if (role == CommandTraits::Role::Tell || role == CommandTraits::Role::Finish)
            told.append(call.args.value(findCommand(effects.commands(), call.name)->arguments.first().name));
    }
    state.values["told"] = told;
    state.values["ran"] = ran;
}

static QString takeAnswer(AgentState &state)
{
    constexpr int mostListed = 12;
    state.values.remove("failures");
    QStringList told = toStringList(state.values.take("told"));
    const QStringList ran = toStringList(state.values.take("ran"));
    told.removeDuplicates();
    if (!told.isEmpty())
        return told.join("\n\n");
    const QString list = ran.mid(0, mostListed).join(", ");
    if (ran.size() > mostListed)
        return Tr::tr("The plan ran: %1, and %2 more.").arg(list, QString::number(ran.size() - mostListed));
    return ran.isEmpty() ? Tr::tr("Every node of the plan was skipped.")
                         : Tr::tr("The plan ran: %1.").arg(list);
}

static Task<> makePlan(Effects &effects, AgentState &state, Conversation &conversation, NodeData finished)
{
    if (state.values.value("failures").toInt() > replansAllowed) {
        effects.pause(StopCause::Unachieved,
                      Tr::tr("A node failed in each of %1 plans. Say what to do differently, or resume to "
                             "let the planner try again.")
                          .arg(replansAllowed + 1));
        state.values.remove("failures");
    }
    const Plan draft = co_await draftPlan(effects, conversation, finished);
    const ReviewedPlan reviewed = co_await reviewPlan(effects, draft, finished);
    conversation.addReply("plan", planJson(reviewed.plan.written()));

    // What the user said in the meantime must be planned for before anything runs.
    const Situation since = effects.situation();
    conversation.addSituation({.messages = since.messages, .agent = since.agent, .pictures = since.pictures});
    if (reviewed.feedback || userSpoke(since))
        conversation.addPrompt("feedback", "graph/feedback",
                               {{"feedback", reviewed.feedback.value_or(QString())}});
    else
        state.values["plan"] = reviewed.plan.toJson();
}

static Task<StepOutcome> step(Effects &effects, AgentState &state)
{
    const Situation situation = effects.situation();
    const NodeData finished = finishedNodes(state);
    const Plan plan = Plan::fromJson(state.values.take("plan").toObject());
    Conversation conversation(effects, state);
    framePlanner(effects, conversation, finished);
    if (userSpoke(situation))
        state.values.remove("failures");

    if (plan.nodes.isEmpty() || !situation.interrupted.isEmpty()) {
        conversation.addSituation(situation);
        co_await makePlan(effects, state, conversation, finished);
        co_return StepOutcome();
    }

    const QList<NodeEnd> ends = co_await runPlan(effects, plan, finished);
    keepFinished(effects, state, ends);
    reportEnds(effects, conversation, ends);
    conversation.addSituation(situation);
    if (std::ranges::count(ends, NodeEnd::Status::Failed, &NodeEnd::status) > 0) {
        state.values["failures"] = state.values.value("failures").toInt() + 1;
        co_return StepOutcome();
    }
    co_return userSpoke(situation) ? StepOutcome() : StepOutcome{takeAnswer(state)};
}

Strategy strategy()
{
    return {.guide = {.name = "graph",
                      .title = Tr::tr("Plan"),
                      .goodFor = Tr::tr("Known steps that branch or run side by side"),
                      .taskLabel = Tr::tr("Instruction"),
                      .taskHint = Tr::tr("What should be done, and on what conditions?"),
                      .mainTemplate = "graph/planner",
                      .purposes = {"plan", "explain"}},
            .step = step,
            .takesTurns = false,
            .plansAhead = true};
}

} // namespace reins::graph
