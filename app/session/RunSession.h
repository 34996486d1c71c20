#pragma once

#include "projection/RunProjection.h"
#include "session/RunFeed.h"

namespace reins {

/// All that is known of one run, kept up to date from the engine for panels to read. Read events() and
/// holds() once, then follow the signals.
class RunSession : public QObject
{
    Q_OBJECT

public:
    /// `ours` says that this engine has just reported the run, as opposed to finding it in the journal.
    RunSession(const RunFeed *feed, const RunSummary &summary, bool ours, QObject *parent = nullptr);

    [[nodiscard]] Engine *engine() const { return m_engine; }
    [[nodiscard]] QString id() const { return m_summary.id; }
    [[nodiscard]] const RunSummary &summary() const { return m_summary; }
    /// Nothing until they have been read from the journal.
    [[nodiscard]] const std::optional<RunOptions> &options() const { return m_options; }
    /// Leaves out what only the timeline shows, such as thoughts and output, which is most of a run's size.
    [[nodiscard]] const QList<Event> &events() const { return m_events; }
    /// What the journal had has all been added, which for a long run takes many pages.
    [[nodiscard]] bool isRead() const { return m_read; }
    /// Oldest first.
    [[nodiscard]] const QList<Hold> &holds() const { return m_holds; }
    [[nodiscard]] const RunProjection &projection() const { return m_projection; }
    [[nodiscard]] const QList<ProcessInfo> &processes() const { return m_processes; }

    [[nodiscard]] bool isRunning() const { return m_summary.status == RunStatus::Running; }
    [[nodiscard]] bool isRunningHere() const { return isRunning() && m_ours; }
    /// Another process runs it, so it can only be read.
    [[nodiscard]] bool isRunningElsewhere() const { return isRunning() && !m_ours; }
    [[nodiscard]] bool isPausing() const { return m_pausing; }
    /// It is another program's, so it takes no messages and cannot be resumed.
    [[nodiscard]] bool isRecording() const;

    void pause();
    /// Takes in what another process has written.
    void refresh(const RunSummary &summary);

    /// Reports the engine's refusal, if there is one, through failed().
    void watch(const QFuture<Result<>> &call);

signals:
    void eventsAdded(const QList<reins::Event> &events);
    /// Only for a long run, to show until it has been read.
    void latestStepsRead(const QList<reins::Event> &events);
    /// Once, as isRead() becomes true.
    void read();
    void streamed(const reins::PartialReply &reply);
    void holdsChanged();
    void processesChanged();
    /// The summary, options or projection.
    void changed();
    void failed(const QString &problem);

private:
    void loadEvents();
    void loadEndFirst();
    void loadPage(qint64 afterSeq);
    void endLoading();
    void loadOptions();
    void takeRecorded(const Event &event);
    void takeStream(const PartialReply &reply);
    void takeEvents(QList<Event> events);
    void takeSummary(const RunSummary &summary);
    void addHold(const Hold &hold);
    void removeHold(const QString &run, qint64 hold);

    Engine *m_engine;
    RunSummary m_summary;
    bool m_ours;
    bool m_pausing = false;
    std::optional<RunOptions> m_options;
    QList<Event> m_events;
    qint64 m_lastSeq = 0;
    bool m_read = false;
    /// What arrives while older events are being read waits here.
    QList<Event> m_early;
    QHash<EffectKey, PartialReply> m_earlyStreams;
    int m_loads = 0;
    QList<Hold> m_holds;
    RunProjection m_projection;
    QList<ProcessInfo> m_processes;
};

} // namespace reins
