#include "strategies/meta/Progress.h"

#include "agent/Arguments.h"
#include "agent/LessonLists.h"
#include "agent/Shorten.h"
#include "util/Json.h"

namespace reins::meta {

void Episode::record(const Effects &effects, const CommandOutcome &outcome)
{
    constexpr int longestPart = 1000;
    const bool ran = outcome.kind == CommandOutcome::Kind::Ran;
    const CommandSpec *spec = findCommand(effects.commands(), outcome.call.name);
    const bool isMcpTool = spec != nullptr && !spec->schema.isEmpty();
    const QString command = isMcpTool ? QString(outcome.call.name + ' ' + toDisplayText(outcome.call.args))
                                      : outcome.call.args["command"].toString(outcome.call.name);
    const QString output = (ran ? QString() : QString("The user rejected this. ")) + outcome.result.output;
    transcript.append("$ " + shortenToTokens(effects, command, longestPart) + '\n'
                      + shortenToTokens(effects, output, longestPart));

    const SandboxPolicy &sandbox = effects.options().sandbox;
    if (ran
        && (sandbox.network || !sandbox.hosts.isEmpty() || !sandbox.enabled
            || outcome.call.args["access"] == "network" || outcome.result.data["unsandboxed"].toBool()))
        reachedOutside = true;
    if (ran && isMcpTool && spec->commandClass >= CommandClass::Network)
        reachedOutside = true;
}

Progress Progress::load(const QJsonObject &values)
{
    return {.phase = enumNamed<Phase>(values["phase"].toString()).value_or(Phase::Begin),
            .episode = {.number = values["episode"].toInt(),
                        .firstStep = values["first_step"].toInt(),
                        .turns = values["turns"].toInt(),
                        .transcript = toStringList(values["transcript"]),
                        .reachedOutside = values["reached_outside"].toBool(),
                        .answer = values["answer"].toString(),
                        .verdict = values["verdict"].toString()},
            .failures = values["failures"].toInt(),
            .learnt = Lessons::fromJson(values["learnt"].toObject()),
            .messages = toStringList(values["messages"]),
            .keptCommands = toStringList(values["kept_commands"])};
}

void Progress::store(QJsonObject &values) const
{
    values["phase"] = nameOf(phase);
    values["episode"] = episode.number;
    values["first_step"] = episode.firstStep;
    values["turns"] = episode.turns;
    values["transcript"] = QJsonArray::fromStringList(episode.transcript);
    values["reached_outside"] = episode.reachedOutside;
    values["answer"] = episode.answer;
    values["verdict"] = episode.verdict;
    values["failures"] = failures;
    values["learnt"] = learnt.toJson();
    values["messages"] = QJsonArray::fromStringList(messages);
    values["kept_commands"] = QJsonArray::fromStringList(keptCommands);
}

Lessons Progress::lessons(const Effects &effects) const
{
    const RunOptions &options = effects.options();
    return {.goal = options.goal(),
            .prompt = learnt.prompt.isEmpty() ? effects.prompts().render("meta/instructions") : learnt.prompt,
            .constraints = newLessons(options.constraints + learnt.constraints),
            .tips = newLessons(options.tips + learnt.tips)};
}

} // namespace reins::meta
