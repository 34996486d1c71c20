#include "strategies/react/Reply.h"

#include "agent/Arguments.h"
#include "chat/LenientJson.h"
#include "strategies/react/Action.h"
#include "strategies/react/Labels.h"

namespace reins::react {

namespace {

struct WrittenAction
{
    QString action;
    QString input;
};

/// What a reply says before any observation of its own making.
struct WrittenMove
{
    QStringList thoughts;
    QList<WrittenAction> actions;
    QString answer;
    /// Where the last action or the answer ends.
    qsizetype end = 0;
    bool observed = false;
};

/// An input or an answer may have lines such as "Action: call the bank" that begin no step.
bool endsValue(const LabelledReply &reply, qsizetype index, const QList<CommandSpec> &tools)
{
    const Label label = reply.parts().at(index).label;
    const Label next = reply.parts().value(index + 1).label;
    if (label == Label::Question)
        return next == Label::Thought;
    if (label != Label::Action || next == Label::Input)
        return true;
    const QString action = reply.value(reply.parts().at(index)).section('\n', 0, 0);
    return action == "None" || findCommand(tools, action.section('(', 0, 0)) != nullptr;
}

qsizetype lastPartOfValue(const LabelledReply &reply, qsizetype index, const QList<CommandSpec> &tools)
{
    while (index + 1 < reply.parts().size() && !endsValue(reply, index + 1, tools))
        ++index;
    return index;
}

bool isIgnored(const LabelledPart &part, const WrittenMove &soFar, LaterActions later)
{
    return later == LaterActions::Ignored && part.label == Label::Action && !soFar.actions.isEmpty();
}

/// What follows an action is no part of the move, unless it is another action.
bool counts(const LabelledPart &part, const WrittenMove &soFar)
{
    return soFar.actions.isEmpty() || part.label == Label::Action || part.label == Label::Input;
}

WrittenMove readParts(const LabelledReply &reply, const QList<CommandSpec> &tools = {},
                      LaterActions later = LaterActions::Refused)
{
    WrittenMove move;
    const QList<LabelledPart> &parts = reply.parts();
    bool awaitsInput = false;
    for (qsizetype i = 0; i < parts.size() && !move.observed && move.answer.isEmpty(); ++i) {
        const LabelledPart &part = parts.at(i);
        if (isIgnored(part, move, later))
            break;
        if (part.label == Label::Input || part.label == Label::Answer)
            i = lastPartOfValue(reply, i, tools);
        const QString value = reply.value(part, parts.at(i).end);
        if (part.label == Label::Observation) {
            move.observed = true;
        } else if (part.label == Label::Action) {
            awaitsInput = !namesNoTool(value);
            if (awaitsInput)
                move.actions.append({.action = value});
        } else if (part.label == Label::Input && std::exchange(awaitsInput, false)) {
            move.actions.last().input = value;
        } else if (part.label == Label::Answer) {
            move.answer = value;
        } else if ((part.label == Label::Thought || part.label == Label::None) && move.actions.isEmpty()) {
            move.thoughts.append(value);
        }
        if (counts(part, move))
            move.end = parts.at(i).end;
    }
    if (move.actions.size() == 1
        && move.actions.first().action.startsWith("Final Answer", Qt::CaseInsensitive)) {
        const QString input = move.actions.takeFirst().input;
        move.answer = input.isEmpty() ? move.answer : input;
    }
    return move;
}

/// Leaves out a last line that is only the start of one of the labels, and at least so long.
QStringView withoutBegunLabel(QStringView reply, std::initializer_list<QStringView> labels, qsizetype least)
{
    const qsizetype lineStart = reply.lastIndexOf(u'\n') + 1;
    QStringView line = reply.sliced(lineStart).trimmed();
    while (line.startsWith(u'*'))
        line = line.sliced(1);
    const auto isBegun = [line](QStringView label) { return label.startsWith(line); };
    return line.size() >= least && std::ranges::any_of(labels, isBegun) ? reply.first(lineStart) : reply;
}

Result<CommandCall> onlyCall(const QList<WrittenAction> &actions, const QList<CommandSpec> &tools)
{
    const Result<CommandCall> call = readAction(actions.first().action, actions.first().input, tools);
    for (const WrittenAction &other : actions.sliced(1)) {
        if (readAction(other.action, other.input, tools) != call)
            return failure("Your reply has more than one action. Send the first, and wait for its result.");
    }
    return call;
}

} // namespace

Result<Move> readMove(const ChatReply &reply, const QList<CommandSpec> &tools, LaterActions later)
{
    if (reply.finish == Finish::Filtered)
        return failure("The server's content filter stopped your reply. Take another approach.");
    if (reply.text.size() > longestJsonReply)
        return failure(
            QString("Your reply is over %1 characters. Do the work in parts.").arg(longestJsonReply));
    const LabelledReply labelled(withoutBegunLabel(QStringView(reply.text).trimmed(), {u"Observation"}, 1));
    const WrittenMove written = readParts(labelled, tools, later);
    if (reply.finish == Finish::Length && !written.observed && written.end == labelled.text().size())
        return failure("Your reply was cut off at the length limit. Write less, and do long work in parts.");

    Move move{.thought = written.thoughts.join('\n').trimmed(),
              .payload = labelled.text().first(written.end).trimmed().toString()};
    if (!written.actions.isEmpty()) {
        const Result<CommandCall> call = onlyCall(written.actions, tools);
        if (!call)
            return failure(call.error());
        move.call = *call;
    } else if (!written.answer.isEmpty()) {
        move.answer = written.answer;
    } else {
        return failure("Your reply has no action and no answer. To use a tool, write a line that begins "
                       "\"Action:\" and a line that begins \"Action Input:\". To finish, write a line that "
                       "begins \"Final Answer:\".");
    }
    return move;
}

PartialMove readPartialMove(const QString &reply)
{
    const WrittenMove written = readParts(LabelledReply(
        withoutBegunLabel(reply, {u"Thought", u"Action Input", u"Observation", u"Final Answer"}, 0)));
    const WrittenAction action = written.actions.value(0);
    return {.thought = written.thoughts.join('\n').trimmed(),
            .action = action.action.section('\n', 0, 0),
            .input = action.input,
            .answer = written.actions.isEmpty() ? written.answer : QString()};
}

} // namespace reins::react
