#include "commands/Families.h"
#include "core/Effects.h"

namespace reins {

namespace {

Task<CommandResult> runAskUser(QJsonObject args, Effects &effects)
{
    const std::optional<QString> answer = co_await effects.askUser(args.value("question").toString());
    const QString nobody = "Nobody is there to answer. State what you assume, and go on.";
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

QList<Command> userCommands()
{
    return {
        {.spec = {"ask_user",
                  "Ask for what only the user knows.",
                  {{"question"}},
                  {"request_user_input"},
                  {{"input"}}},
         .commandClass = CommandClass::Free,
         .run = runAskUser},
        {.spec = {"tell_user", "Show the user a message.", {{"content"}}, {"write_to_user"}},
         .commandClass = CommandClass::Free,
         .run = runTellUser},
        {.spec = {"task_complete", "End the run with your final answer.", {{"reason"}}},
         .commandClass = CommandClass::Free,
         .run = runTaskComplete},
    };
}

} // namespace reins
