#include "strategies/code/Roles.h"

#include "agent/Arguments.h"
#include "chat/LenientJson.h"
#include "strategies/UnusableReplies.h"
#include "strategies/code/Briefing.h"
#include "strategies/react/Action.h"
#include "strategies/react/React.h"
#include "util/Json.h"
#include "util/PythonBlock.h"

#include <QRegularExpression>

namespace reins::code {

/// A list that was cut off still says most of what it meant to.
static Result<QString> readProse(const ChatReply &reply)
{
    QString text = withoutReasoning(reply.text).trimmed().toString();
    if (text.isEmpty() || reply.finish == Finish::Filtered)
        return failure("It was empty, or the server withheld it.");
    return text;
}

static Result<QString> readProgram(const ChatReply &reply)
{
    if (reply.finish != Finish::Stop)
        return failure("It was cut off before its end. Write a shorter program.");
    const QString text = withoutReasoning(reply.text).toString().replace("\r\n", "\n");
    const Result<std::optional<QString>> block = fencedPythonBlock(text);
    if (!block || (!block->has_value() && !isBarePython(text)))
        return failure(
            "It has no one clear Python block. Put the whole program in a single ```python block.");
    static const QRegularExpression blankLines(R"(\A\s*\n)");
    QString program = block->value_or(text).remove(blankLines);
    while (program.back().isSpace())
        program.chop(1);
    return program + '\n';
}

static Result<Review> readReview(const ChatReply &reply)
{
    const Result<FoundJson> found = findJson(withoutReasoning(reply.text), reply.finish);
    if (!found)
        return failure(found.error());
    std::optional<Review> review;
    for (const QJsonObject &object : found->objects) {
        const QString verdict = toDisplayText(object["passed"]).trimmed().toLower();
        if (verdict != "true" && verdict != "false")
            continue;
        if (review && review->passed != (verdict == "true"))
            return failure("It has two verdicts that disagree. Give one.");
        review = Review{verdict == "true", toDisplayText(object["feedback"]).trimmed()};
    }
    if (!review)
        return failure(R"(It needs a JSON object with "feedback", and "passed" as true or false.)");
    return *review;
}

template <typename T>
static Task<T> askRole(Effects &effects, Work &work, const Briefing &briefing,
                       Result<T> (*read)(const ChatReply &))
{
    const auto ask = [&effects, &work, briefing](const QList<Message> &objection) {
        return askWithin(effects, work, briefing, objection);
    };
    return askUntilUsable<T>(effects, ask, read);
}

static QList<Material> lastAttempt(const Work &work)
{
    return {{"brief", work.brief},
            {"gathered", work.gathered},
            {"program", work.program},
            {"outcome", work.outcome},
            {"feedback", work.feedback}};
}

Task<QString> refine(Effects &effects, Work &work)
{
    return askRole(effects, work, {.purpose = "refine"}, readProse);
}

Task<react::Move> chooseTool(Effects &effects, Work &work, QList<CommandSpec> tools)
{
    const auto listed = [&tools](bool described) {
        QStringList lines;
        for (const CommandSpec &tool : std::as_const(tools))
            lines.append(react::toolLine(tool, described));
        return lines.join('\n');
    };
    const bool hasRoom = effects.countTokens(listed(true)) <= effects.modelFor("gather").contextWindow / 5;
    const Briefing briefing{.purpose = "gather",
                            .materials = QList<Material>{{"tools", listed(hasRoom)}} + lastAttempt(work)};
    const auto ask = [&effects, &work, briefing](const QList<Message> &objection) {
        return askWithin(effects, work, briefing, objection);
    };
    const auto read = [tools](const ChatReply &reply) -> Result<react::Move> {
        Result<react::Move> move = react::readMove(reply, tools);
        if (move && move->call && !findCommand(tools, move->call->name))
            return failure("There is no such tool. The tools are: " + react::listToolNames(tools) + '.');
        return move;
    };
    return askUntilUsable<react::Move>(effects, ask, read);
}

Task<QString> instruct(Effects &effects, Work &work)
{
    return askRole(effects, work, {.purpose = "instruct", .materials = lastAttempt(work)}, readProse);
}

Task<QString> writeCode(Effects &effects, Work &work, QString instructions)
{
    const QList<Material> materials = lastAttempt(work) << Material{"instructions", std::move(instructions)};
    return askRole(effects, work, {.purpose = "write-code", .materials = materials, .longReply = true},
                   readProgram);
}

Task<Review> review(Effects &effects, Work &work)
{
    // The feedback comes first, so that the verdict follows from it.
    const QByteArray schema = R"({"type":"object","properties":{"feedback":{"type":"string"},)"
                              R"("passed":{"type":"boolean"}},"required":["feedback","passed"],)"
                              R"("additionalProperties":false})";
    return askRole(effects, work, {.purpose = "review", .materials = lastAttempt(work), .schema = schema},
                   readReview);
}

} // namespace reins::code
