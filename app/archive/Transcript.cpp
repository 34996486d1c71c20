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

TranscriptCall callOf(const RequestRow &row)
{
    const std::optional<ReplyEvent> &counted = row.editedReply ? row.editedReply : row.reply;
    return {.effect = row.effect,
            .purpose = row.purpose,
            .model = row.sentModel,
            .sentSeq = row.sentSeq(),
            .proposedSeq = row.editedSeq > 0 ? row.proposedSeq : 0,
            .reply = counted ? replyTextOf(counted->reply) : QString()};
}

/// Takes the events one at a time, since all of a long run's would fill much memory.
class TranscriptBuilder
{
public:
    TranscriptBuilder(RunSummary summary, QList<StoredChange> changes)
        : m_transcript{.summary = std::move(summary), .changes = std::move(changes)}
    {
    }

    void add(const Event &event)
    {
        m_projection.add(event);
        if (const auto *start = event.as<RunEvent>())
            m_transcript.folders = start->options->lineage.ancestors;
        if (const auto *message = event.as<MessageEvent>(); message && message->rewind)
            ++m_transcript.rewinds[event.step];
        const QList<StoredChange> &changes = m_transcript.changes;
        for (; m_next < changes.size() && changes.at(m_next).seq <= event.seq; ++m_next) {
            const StoredChange &change = changes.at(m_next);
            const FileState before = std::exchange(m_files[change.path], change.state);
            if (const auto *snapshot = event.as<FilesEvent>(); snapshot && snapshot->by == ChangedBy::Agent) {
                QMap<QString, FileVersions> &files = m_steps[event.step].files;
                files[change.path] = {files.value(change.path, {before}).before, change.state};
            }
        }
    }

    Transcript finish()
    {
        m_transcript.folders.append(m_transcript.summary.workspace);
        std::ranges::sort(m_transcript.folders, std::greater(), &QString::size);
        m_transcript.spent = m_projection.spent();
        for (const StepRow &row : m_projection.steps())
            static_cast<StepRow &>(m_steps[row.number]) = row;
        const RequestIndex &requests = m_projection.requests();
        for (int row = 0; const RequestRow &request : requests.rows()) {
            // One that was proposed again after a resume counts once.
            if (requests.rowOf(request.key) == row++)
                m_steps[request.step].calls.append(callOf(request));
        }
        for (TranscriptStep &step : m_steps) {
            groupByBranch(step.calls);
            groupByBranch(step.commands);
            if (!step.calls.isEmpty() || !step.commands.isEmpty() || !step.said.isEmpty()
                || !step.files.isEmpty())
                m_transcript.steps.append(step);
        }
        return m_transcript;
    }

private:
    Transcript m_transcript;
    RunProjection m_projection{RunProjection::Keep::Everything};
    QMap<int, TranscriptStep> m_steps;
    Manifest m_files;
    qsizetype m_next = 0;
};

} // namespace

Transcript Transcript::read(Journal &journal, const QString &run)
{
    constexpr qsizetype pageSize = 500;
    // A run that is under way goes on beyond this.
    const qint64 last = journal.lastSeq(run);
    TranscriptBuilder builder(journal.runs(run).value(0), storedChangesOf(journal, run));
    for (qint64 read = 0; read < last;) {
        for (const Event &event : journal.events(run, std::exchange(read, last), {}, pageSize)) {
            if (event.seq <= last)
                builder.add(event);
            read = event.seq;
        }
    }
    return builder.finish();
}

Transcript Transcript::of(const StoredRun &run)
{
    TranscriptBuilder builder(run.summary, run.changes);
    for (const StoredEvent &event : run.events)
        builder.add(event.decoded());
    return builder.finish();
}

} // namespace reins
