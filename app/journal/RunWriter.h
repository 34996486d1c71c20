#pragma once

#include "journal/BodyChain.h"
#include "journal/Journal.h"
#include "journal/StoredRequest.h"

#include <future>

namespace reins {

/// Appends to one run. There is one at a time for a run, over all processes; making a second throws
/// StorageError, as every other failure does. What is appended waits in memory until commit().
class RunWriter
{
public:
    struct Committed
    {
        QList<Event> events;
        /// The latest of appendSummary(), with the title to show.
        std::optional<RunSummary> summary;
    };

    /// The run is made if it is new.
    RunWriter(Journal &journal, const RunSummary &run);
    ~RunWriter();
    Q_DISABLE_COPY_MOVE(RunWriter)

    /// The step that further events belong to.
    void setStep(int step) { m_step = step; }
    [[nodiscard]] int step() const { return m_step; }
    /// The number that stands for the run in the journal's tables.
    [[nodiscard]] qint64 row() const { return m_row; }

    Event append(EventPayload payload, const EffectKey &effect = {}, const QJsonObject &detail = {});
    /// For a RequestEvent or a RequestEditedEvent. `body` is for another program's request, as that sent it.
    Event appendRequest(EventPayload payload, const EffectKey &effect, const ChatRequest &request,
                        const QByteArray &body = {});
    Event appendFiles(const FilesEvent &files, const QList<FileChange> &changes,
                      const EffectKey &effect = {});
    void appendSummary(const RunSummary &run);
    /// For a change to other tables. It is made in its turn, perhaps on another thread, and again if the
    /// commit is tried again.
    void appendWork(const std::function<void()> &work);

    /// Writes all that waits, which then outlasts a crash. After a failure it all still waits.
    Committed commit();
    /// Has a free worker do the writing of the next commit(), as far as that is known now. The worker then
    /// syncs it, which nobody waits for.
    void beginCommit();
    /// Writes what waits piece by piece, up to the first that fails, and drops the rest. It throws nothing.
    Committed commitWhatFits();
    /// Takes back what was appended last.
    void dropLast();

    /// It writes at once. Gives the title to show, which is the run's name if the user has given it one.
    QString saveSummary(const RunSummary &run);

private:
    struct Entry
    {
        std::optional<Event> event;
        QByteArray detail;
        std::function<void()> work;
        /// It gets the title to show when it is written.
        std::shared_ptr<RunSummary> summary;
    };

    Event add(EventPayload payload, const EffectKey &effect, const QByteArray &detail,
              const std::function<void()> &work = {});
    /// In one transaction.
    void write(const QList<Entry> &entries);
    /// Throws what the worker threw.
    void awaitWorker();
    Committed takeWritten();

    Database &m_database;
    ContentStore &m_contents;
    std::unique_ptr<QLockFile> m_lock;
    QString m_run;
    qint64 m_row = 0;
    qint64 m_seq = 0;
    int m_step = 1;
    QList<Entry> m_waiting;
    /// How many of those are in the journal already.
    qsizetype m_written = 0;
    /// Gives the same count.
    std::future<qsizetype> m_worker;
    RequestChain m_requests;
    /// By purpose.
    QHash<QString, BodyChain> m_bodies;
};

} // namespace reins
