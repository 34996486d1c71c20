#include "strategies/code/Work.h"

#include "strategies/PictureSections.h"
#include "util/Json.h"

namespace reins::code {

Work Work::fromJson(const QJsonObject &json)
{
    return {.task = json["task"].toString(),
            .brief = json["brief"].toString(),
            .comments = toStringList(json["comments"]),
            .gathered = json["gathered"].toString(),
            .program = json["program"].toString(),
            .outcome = json["outcome"].toString(),
            .feedback = json["feedback"].toString(),
            .round = json["round"].toInt(),
            .failedRounds = json["failed_rounds"].toInt(),
            .awaitsUser = json["awaits_user"].toBool(),
            .windows = json["windows"].toObject(),
            .pictures = fromJsonArray<Picture>(json["pictures"])};
}

QJsonObject Work::toJson() const
{
    return {{"task", task},
            {"brief", brief},
            {"comments", QJsonArray::fromStringList(comments)},
            {"gathered", gathered},
            {"program", program},
            {"outcome", outcome},
            {"feedback", feedback},
            {"round", round},
            {"failed_rounds", failedRounds},
            {"awaits_user", awaitsUser},
            {"windows", windows},
            {"pictures", toJsonArray(pictures)}};
}

void Work::hear(const Situation &situation, RunOptions options)
{
    if (situation.agent) {
        options.agent = *situation.agent;
        brief.clear();
    }
    if (situation.agent || task.isEmpty())
        task = options.goal();
    for (const QString &message : situation.messages)
        addComment(message);
    pictures = withLatest(pictures, situation.pictures);
    for (const CommandOutcome &command : situation.interrupted) {
        if (command.kind == CommandOutcome::Kind::Rejected) {
            addComment(command.result.output);
        } else if (command.call.name.contains("__")
                   || command.call.args["filename"].toString().startsWith(toolResultsFolder)) {
            addToGathered(command.call.name + ", in a round that was interrupted:\n" + command.result.output);
        } else if (command.call.name == "write_to_file" && command.result.ok) {
            program = command.call.args["text"].toString();
            outcome = "The round was interrupted after this program was saved.";
            feedback.clear();
        } else {
            addToOutcome(command.result.output);
        }
    }
    if (situation.failedCheck)
        addToOutcome("The user's check fails:\n" + *situation.failedCheck);
}

void Work::addComment(const QString &comment)
{
    if (!comment.trimmed().isEmpty())
        comments.append(comment.trimmed());
}

void Work::addToOutcome(const QString &text)
{
    outcome += outcome.isEmpty() ? text : "\n\n" + text;
}

void Work::addToGathered(const QString &text)
{
    gathered += gathered.isEmpty() ? text : "\n\n" + text;
}

} // namespace reins::code
