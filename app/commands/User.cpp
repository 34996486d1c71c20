#include "agent/Effects.h"
#include "commands/Families.h"
#include "commands/SideChat.h"
#include "util/Tr.h"

namespace reins {

namespace {

/// A plan's later nodes need a value, and no model takes a turn between them to assume one.
Task<CommandResult> assumeAnswer(QString question, Effects &effects)
{
    const Prompts &prompts = effects.prompts();
    const SideChat chat{
        .purpose = "think",
        .instructions = prompts.render("helpers/think"),
        .question = prompts.render("helpers/assume",
                                   {{"instruction", effects.options().goal()}, {"question", question}}),
        .advice = "Nobody answered. Plan without the question."};
    const SideReply reply = co_await askAside(chat, effects);
    const QString assumed = reply.text.trimmed();
    if (!reply.problem.isEmpty())
        co_return reply.toResult();
    if (reply.cutOff || assumed.isEmpty())
        co_return CommandResult::failed(chat.advice);
    effects.note(Note::warning(Tr::tr("With no answer, the model assumed: %1").arg(assumed)));
    co_return CommandResult{.output = assumed, .data = {{"input", assumed}, {"assumed", true}}};
}

Task<CommandResult> runAskUser(bool plansAhead, QJsonObject args, Effects &effects)
{
    const QString question = args.value("question").toString();
    const std::optional<QString> answer = co_await effects.askUser(question);
    if (!answer && plansAhead) {
        const CommandResult assumed = co_await assumeAnswer(question, effects);
        co_return assumed;
    }
    const QString nobody = "Nobody is there to answer. State what you assume, and go on or finish.";
    co_return CommandResult{.output = answer.value_or(nobody),
                            .data = {{"input", answer.value_or(QString())}}};
}

Task<CommandResult> runTellUser(QJsonObject /*args*/, Effects & /*effects*/)
{
    co_return CommandResult{.output = "The user has been told."};
}

Task<CommandResult> runTaskComplete(QJsonObject args, Effects & /*effects*/)
{
    co_return CommandResult{.output = args.value("reason").toString()};
}

} // namespace

QList<Command> userCommands(const CommandSetup &setup)
{
    return {
        {.spec = {.name = "ask_user",
                  .description = "Ask for what only the user knows.",
                  .arguments = {{"question"}},
                  .otherNames = {"request_user_input"},
                  .generates = {{"input"}},
                  .traits = {CommandTraits::Role::Ask}},
         .commandClass = CommandClass::Free,
         .run = std::bind_front(runAskUser, setup.plansAhead)},
        {.spec = {.name = "tell_user",
                  .description = "Show the user a message.",
                  .arguments = {{"content"}},
                  .otherNames = {"write_to_user"},
                  .secondary = !setup.plansAhead,
                  .traits = {CommandTraits::Role::Tell}},
         .commandClass = CommandClass::Free,
         .run = runTellUser},
        {.spec = {.name = "task_complete",
                  .description = "End the run with your final answer.",
                  .arguments = {{"reason"}},
                  .traits = {CommandTraits::Role::Finish}},
         .commandClass = CommandClass::Free,
         .run = runTaskComplete},
    };
}

} // namespace reins
