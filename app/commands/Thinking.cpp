#include "chat/LenientJson.h"
#include "commands/Families.h"
#include "commands/SideChat.h"
#include "util/Json.h"

namespace reins {

namespace {

Task<CommandResult> runThink(QJsonObject args, Effects &effects)
{
    const SideChat chat{.purpose = "think",
                        .instructions = effects.prompts().render("helpers/think"),
                        .question = args.value("about").toString(),
                        .advice = "Think about less at a time."};
    const SideReply reply = co_await askAside(chat, effects);
    // Later nodes would take half a thought for the whole.
    if (reply.cutOff)
        co_return CommandResult::failed("The thought was cut off by the length limit. " + chat.advice);
    CommandResult result = reply.toResult();
    if (result.ok)
        result.data = {{"thought", reply.text}};
    co_return result;
}

/// Nothing unless the reply gives one answer. Prose decides nothing, whatever words are in it.
std::optional<bool> readTruth(const QString &reply)
{
    QStringList answers;
    for (const QJsonObject &object : findJson(reply, Finish::Stop).value_or(FoundJson()).objects)
        answers.append(toDisplayText(object["result"]).trimmed().toLower());
    if (answers.isEmpty())
        answers.append(reply.trimmed().toLower());
    answers.removeDuplicates();
    if (answers == QStringList{"true"} || answers == QStringList{"false"})
        return answers.first() == "true";
    return std::nullopt;
}

Task<CommandResult> runIf(QJsonObject args, Effects &effects)
{
    constexpr int mostTries = 3;
    const QString condition = args.value("condition").toString();
    SideChat chat{.purpose = "if",
                  .instructions = effects.prompts().render("helpers/if"),
                  .question = condition,
                  .advice = "Give a shorter condition.",
                  .schema = R"({"type":"object","properties":{"result":{"type":"boolean"}},)"
                            R"("required":["result"],"additionalProperties":false})"};
    for (int tries = 0; tries < mostTries; ++tries) {
        const SideReply reply = co_await askAside(chat, effects);
        if (!reply.problem.isEmpty())
            co_return reply.toResult();
        if (const std::optional<bool> truth = readTruth(reply.text))
            co_return CommandResult{.output = toDisplayText(*truth), .data = {{"result", *truth}}};
        chat.question = effects.prompts().render("helpers/if-again", {{"condition", condition}});
    }
    co_return CommandResult::failed("The model did not say whether the condition is true or false.");
}

} // namespace

QList<Command> thinkingCommands(const CommandSetup &setup)
{
    const Offer offer = setup.plansAhead ? Offer::ToModel : Offer::NotSetUp;
    return {
        {.spec = {.name = "think",
                  .description = "Have a model write, extract or work out something. It sees only this text.",
                  .arguments = {{"about"}},
                  .generates = {{"thought"}},
                  .traits = {.model = ModelTier::Main}},
         .commandClass = CommandClass::Free,
         .run = runThink,
         .offer = offer},
        {.spec = {.name = "if",
                  .description = "Have a model judge whether a statement is true.",
                  .arguments = {{"condition"}},
                  .generates = {{"result", ArgumentSpec::Type::Boolean}},
                  .traits = {.model = ModelTier::Main}},
         .commandClass = CommandClass::Free,
         .run = runIf,
         .offer = offer},
    };
}

} // namespace reins
