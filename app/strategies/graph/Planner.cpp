#include "strategies/graph/Planner.h"

#include "agent/Origins.h"
#include "agent/Shorten.h"
#include "chat/LenientJson.h"
#include "strategies/CommandList.h"
#include "strategies/ProjectSections.h"
#include "strategies/UnusableReplies.h"
#include "strategies/graph/PlanCheck.h"
#include "strategies/graph/PlanText.h"
#include "util/Json.h"

namespace reins::graph {

static Section graphSection(const Effects &effects, const QString &name, const Prompts::Values &values = {})
{
    return effects.section(name, effects.prompts().render("graph/" + name, values));
}

static Section instructionSection(const Effects &effects)
{
    return graphSection(effects, "instruction", {{"instruction", effects.options().goal()}});
}

static QString signatureList(const QList<ArgumentSpec> &values)
{
    QStringList parts;
    for (const ArgumentSpec &value : values) {
        const QString type = typeWord(value.type);
        parts.append(value.name + (value.required ? QString() : QString("?"))
                     + (type == "text" ? QString() : QString(": " + type))
                     + (value.description.isEmpty() ? QString() : QString(" (" + value.description + ')')));
    }
    return parts.join(", ");
}

static Section plannerCommands(const Effects &effects, bool described)
{
    QStringList lines;
    for (const CommandSpec &command : listedCommands(effects)) {
        QString line = "- " + command.name + '(' + signatureList(command.arguments) + ')';
        if (!command.generates.isEmpty())
            line += " -> " + signatureList(command.generates);
        lines.append(described ? QString(line + ". " + command.description) : line);
    }
    return graphSection(effects, "commands", {{"commands", lines.join('\n')}});
}

void framePlanner(Effects &effects, Conversation &conversation, const NodeData &finished)
{
    Section commands = plannerCommands(effects, true);
    if (commands.tokens > conversation.window() / 4)
        commands = withoutDescriptions(plannerCommands(effects, false));
    const Section closing =
        finished.isEmpty()
            ? graphSection(effects, "next")
            : graphSection(effects, "rest", {{"first_id", QString::number(finished.lastKey() + 1)}});
    conversation.setFrame({graphSection(effects, "planner"), commands,
                           graphSection(effects, "format", {{"most_nodes", QString::number(mostNodes)}}),
                           resourcesSection(effects)},
                          {instructionSection(effects)}, {closing});
}

static Result<QJsonObject> writtenPlan(const ChatReply &reply)
{
    if (reply.finish == Finish::Filtered)
        return failure("The server's content filter stopped your reply. Take another approach.");
    const Result<FoundJson> found = findJson(withoutReasoning(reply.text), reply.finish);
    QList<QJsonObject> plans = found ? found->objects : QList<QJsonObject>();
    plans.removeIf([](const QJsonObject &object) { return !object.contains("nodes"); });
    if (plans.isEmpty() && reply.finish == Finish::Length)
        return failure("Your reply was cut off at the length limit. Use fewer nodes, and leave long text to "
                       "think nodes.");
    if (!found)
        return failure(found.error());
    if (plans.isEmpty())
        return failure("Your reply has no plan. Reply with one JSON object that has \"nodes\".");
    if (plans.count(plans.first()) != plans.size())
        return failure("Your reply has more than one plan. Send one.");
    if (const Result<> clear = found->checkBackslashes(plans.first()); !clear)
        return failure(clear.error());
    return plans.first();
}

Task<Plan> draftPlan(Effects &effects, Conversation &conversation, const NodeData &finished)
{
    const auto ask = [&](const QList<Message> &objection) {
        return conversation.ask(
            {.purpose = "plan", .messages = objection, .schema = planSchema(effects.commands())});
    };
    const auto read = [&effects, finished](const ChatReply &reply) -> Result<Plan> {
        const Result<QJsonObject> written = writtenPlan(reply);
        return written ? checkPlan(*written, effects.commands(), finished) : failure(written.error());
    };
    return askUntilUsable<Plan>(effects, ask, read);
}

void reportEnds(Effects &effects, Conversation &conversation, const QList<NodeEnd> &ends)
{
    constexpr int leastShare = 30;
    constexpr int largestShare = 1000;
    const int share =
        std::clamp(static_cast<int>(conversation.window() / 4 / ends.size()), leastShare, largestShare);
    for (const NodeEnd &end : ends) {
        constexpr std::array words{"did not run", "finished", "was skipped", "failed"};
        conversation.addPrompt("node", "graph/node",
                               {{"id", QString::number(end.id)},
                                {"status", QString::fromLatin1(words.at(std::to_underlying(end.status)))}});
        CommandOutcome outcome = end.outcome;
        const std::optional<PageSpan> span = PageSpan::fromJson(outcome.result.data.value("page"));
        if (span) {
            const TextPage page = shortenToTokens(effects, TextPage{outcome.result.output, *span}, share);
            outcome.result.output = page.text;
            outcome.result.data["page"] = page.span.toJson();
        } else if (end.status == NodeEnd::Status::Done) {
            outcome.result.output = shortenToTokens(effects, outcome.result.output, share);
        }
        if (!outcome.call.name.isEmpty())
            conversation.addOutcome(outcome);
    }
}

/// A question that is no part of the planner's history.
static Task<QString> askAboutPlan(Effects &effects, QString purpose, QString subject)
{
    AgentState scratch;
    Conversation conversation(effects, scratch);
    conversation.setFrame({graphSection(effects, purpose)}, {instructionSection(effects)}, {});
    conversation.addPrompt("subject", "graph/subject", {{"subject", subject}});
    const ChatReply reply = co_await conversation.ask({.purpose = purpose});
    co_return withoutReasoning(reply.text).trimmed().toString();
}

Task<QString> explainPlan(Effects &effects, const Plan &plan)
{
    return askAboutPlan(effects, "explain", planListing(plan));
}

Task<> reviewCall(Effects &effects, CommandCall call)
{
    const QString review =
        co_await askAboutPlan(effects, "self-review", call.name + ' ' + toDisplayText(call.args));
    effects.note({Note::Kind::SelfReview, review});
}

} // namespace reins::graph
