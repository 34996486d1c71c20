#include "agent/Effects.h"
#include "commands/Families.h"

namespace reins {

namespace {

Task<CommandResult> runRemember(QJsonObject args, Effects &effects)
{
    constexpr qsizetype longestNote = 4000;
    const QString text = args.value("text").toString().trimmed();
    if (text.isEmpty() || text.size() > longestNote)
        co_return CommandResult::failed(
            QString("A note takes 1 to %1 characters. Write more to a file.").arg(longestNote));
    effects.remember({.kind = Memory::Kind::Note, .text = text});
    co_return CommandResult{.output = "Remembered."};
}

Task<CommandResult> runRecall(QJsonObject args, Effects &effects)
{
    const QList<Memory> memories = co_await effects.recall({.text = args.value("query").toString()});
    QStringList found;
    for (const Memory &memory : memories)
        found.append(memory.forModel());
    co_return CommandResult{.output = found.isEmpty() ? "No memory matches that." : found.join("\n\n")};
}

} // namespace

QList<Command> memoryCommands()
{
    return {
        {.spec = {.name = "remember",
                  .description = "Keep a note, for your later runs too.",
                  .arguments = {{"text"}},
                  .traits = {.store = CommandTraits::Store::Notes, .changesStore = true}},
         .commandClass = CommandClass::Change,
         .run = runRemember},
        {.spec = {.name = "recall",
                  .description = "Search your earlier steps, pages and notes.",
                  .arguments = {{"query"}},
                  .traits = {.role = CommandTraits::Role::Recall, .store = CommandTraits::Store::Notes}},
         .commandClass = CommandClass::Read,
         .run = runRecall},
    };
}

} // namespace reins
