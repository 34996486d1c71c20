#pragma once

#include "engine/state/RunState.h"
#include "journal/MemoryIndex.h"
#include "journal/RunWriter.h"
#include "util/Result.h"

#include <QTimer>

namespace reins {

class Engine;

/// A run that is open for writing. Whatever is appended reaches the record, and then the engine's listeners
/// once it is committed. An event that could not be committed when it had to be counts for nothing.
class RunLog
{
public:
    /// When listeners hear of a commit. Waking them holds up the step, so a commit on the way to a request or
    /// to a file leaves that until a moment later.
    enum class Tell : quint8 { Now, Soon };

    /// Reads what the run has so far. Throws StorageError if it is open elsewhere.
    RunLog(Engine &engine, Journal &journal, RunSummary summary);
    ~RunLog() = default;
    Q_DISABLE_COPY_MOVE(RunLog)

    [[nodiscard]] const QString &id() const { return m_summary.id; }
    [[nodiscard]] const RunState &record() const { return m_record; }
    [[nodiscard]] const QString &dataFolder() const { return m_journal.folder(); }
    /// It commits first, so that a read finds all that has been appended.
    Journal &journal();

    /// The step that further events belong to.
    void setStep(int step) { m_writer.setStep(step); }
    [[nodiscard]] int step() const { return m_writer.step(); }

    /// Until this call each event is committed by itself. After it, events wait for commit(), or at the
    /// latest for the thread's event loop. Call commit() before anything leaves Reins that rests on them.
    void groupCommits() { m_groupsCommits = true; }
    void commit(Tell tell = Tell::Now);
    /// Lets a worker start on the next commit(), while this thread has other work to do.
    void beginCommit();
    /// For a run that ends because the journal has failed. What cannot be written leaves the record too.
    void commitWhatFits();
    /// Tells listeners of all that has been committed. Call it before any other signal that refers to an
    /// event.
    void announce();

    Event append(EventPayload payload, const EffectKey &effect = {}, const QJsonObject &detail = {});
    /// The event, and all before it, are on the disk when this returns.
    Event appendSynced(EventPayload payload, const EffectKey &effect = {}, Tell tell = Tell::Now);
    Event appendRequest(EventPayload payload, const EffectKey &effect, const ChatRequest &request,
                        const QByteArray &body = {});
    Event appendFiles(const FilesEvent &files, const QList<FileChange> &changes,
                      const EffectKey &effect = {});

    void addMemory(const Memory &memory, const EffectKey &effect);
    /// False if the query could find nothing. A note of another run may show only after the next request.
    [[nodiscard]] bool mayRecall(const RecallQuery &query);
    /// It has every memory that the query could find.
    MemoryIndex memoriesFor(const RecallQuery &query);

    void addMessage(const MessageEvent &message);
    /// Stores those that are new, and gives them all without their bytes.
    QList<Picture> storePictures(QList<Picture> pictures);
    /// An effect's key marks an agent that the run drafted itself.
    void changeAgent(const AgentProfile &agent, const EffectKey &effect = {});
    void changeOptions(const RunOptions &options);
    /// Says in the timeline what code may reach now, unless that is what it could before.
    void noteAccessUnless(const SandboxPolicy &before);

    /// Brings the run's row up to date.
    void setStatus(RunStatus status);
    /// Tells listeners of an end that could not be written.
    void announceUnsaved(const EndEvent &end);

private:
    enum class Commit : quint8 { WithGroup, AtOnce, Synced };

    void readRecord();
    /// Follows each append to the writer, with the event if it has one.
    void take(const Event *event, Commit when = Commit::WithGroup, Tell tell = Tell::Now);
    void noteCommitted(const RunWriter::Committed &committed, Tell tell);
    [[nodiscard]] MemoryIndex memories() const;

    Engine &m_engine;
    Journal &m_journal;
    RunSummary m_summary;
    RunState m_record;
    /// The writer's worker sets it.
    std::atomic_bool m_othersHaveNoNotes = false;
    RunWriter m_writer;
    bool m_groupsCommits = false;
    QTimer m_lateCommit;
    RunWriter::Committed m_untold;
    QTimer m_lateAnnouncement;
    /// The step of the oldest memory that waits to be committed.
    std::optional<int> m_memoryWaits;
    qint64 m_lastSeq = 0;
};

/// The types that listeners are told of. The rest are only for resuming.
const QList<EventType> &shownEventTypes();

} // namespace reins
