#pragma once

#include "engine/state/RunState.h"
#include "journal/RunWriter.h"
#include "util/Result.h"

namespace reins {

class Engine;

/// A run that is open for writing. Whatever is appended reaches the record and the engine's listeners.
class RunLog
{
public:
    /// Reads what the run has so far. Throws StorageError if it is open elsewhere.
    RunLog(Engine &engine, Journal &journal, RunSummary summary);
    ~RunLog() = default;
    Q_DISABLE_COPY_MOVE(RunLog)

    [[nodiscard]] const QString &id() const { return m_summary.id; }
    [[nodiscard]] const RunState &record() const { return m_record; }
    RunWriter &writer() { return m_writer; }
    Journal &journal() { return m_journal; }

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
    Engine &m_engine;
    Journal &m_journal;
    RunSummary m_summary;
    RunState m_record;
    RunWriter m_writer;
    qint64 m_lastSeq = 0;
};

/// The types that listeners are told of. The rest are only for resuming.
const QList<EventType> &shownEventTypes();

} // namespace reins
