#include "archive/Transcript.h"

#include "projection/Presenter.h"

namespace reins {

QString TranscriptStep::headline() const
{
    constexpr qsizetype longestArgument = 60;
    QStringList parts;
    for (const CommandRow &command : commands) {
        if (!command.effect.isInsideCommand())
            parts.append(command.call.name + ' ' + chiefArgumentOf(command.call.args).left(longestArgument));
    }
    if (parts.isEmpty() && !calls.isEmpty())
        parts.append(calls.last().purpose + ": " + calls.last().reply.left(2 * longestArgument));
    return (parts.isEmpty() ? said : parts).join("; ").simplified();
}

namespace {

template <typename Item>
void groupByBranch(QList<Item> &items)
{
    QMap<QString, QList<Item>> branches;
    for (const Item &item : std::as_const(items))
        branches[item.effect.branch()].append(item);
    items.clear();
    for (const QList<Item> &branch : std::as_const(branches))
        items += branch;
}

TranscriptCall callOf(const RequestRow &row, const QHash<qint64, QList<Message>> &messages)
{
    const std::optional<ReplyEvent> &counted = row.editedReply ? row.editedReply : row.reply;
    return {.effect = row.effect,
            .purpose = row.purpose,
            .model = row.sentModel,
            .messages = messages.value(row.sentSeq()),
            .proposed = row.editedSeq > 0 ? messages.value(row.proposedSeq) : QList<Message>(),
            .reply = counted ? replyTextOf(counted->reply) : QString()};
}

} // namespace

Transcript::Transcript(StoredRun stored)
    : run(std::move(stored))
    , events(run.decodedEvents())
{
    RunProjection projection(RunProjection::Keep::Everything);
    for (const Event &event : std::as_const(events))
        projection.add(event);
    spent = projection.spent();
    QMap<int, TranscriptStep> byNumber;
    for (const StepRow &row : projection.steps())
        byNumber.insert(row.number, {row});

    const QHash<qint64, QList<Message>> messages = run.messages();
    const RequestIndex &requests = projection.requests();
    for (int row = 0; const RequestRow &request : requests.rows()) {
        // One that was proposed again after a resume counts once.
        if (requests.rowOf(request.key) == row++)
            byNumber[request.step].calls.append(callOf(request, messages));
    }

    Manifest files;
    auto change = run.changes.cbegin();
    for (const Event &event : std::as_const(events)) {
        TranscriptStep &step = byNumber[event.step];
        for (; change != run.changes.cend() && change->seq <= event.seq; ++change) {
            const FileState before = std::exchange(files[change->path], change->state);
            if (const auto *snapshot = event.as<FilesEvent>(); snapshot && snapshot->by == ChangedBy::Agent)
                step.files[change->path] = {step.files.value(change->path, {before}).before, change->state};
        }
    }
    for (TranscriptStep &step : byNumber) {
        groupByBranch(step.calls);
        groupByBranch(step.commands);
        if (!step.calls.isEmpty() || !step.commands.isEmpty() || !step.said.isEmpty()
            || !step.files.isEmpty())
            steps.append(step);
    }
}

} // namespace reins
