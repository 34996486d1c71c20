#pragma once

#include "agent/ProcessInfo.h"
#include "sandbox/Job.h"
#include "sandbox/RunningJob.h"
#include "util/Redactor.h"

#include <QMap>

namespace reins {

/// A run's jobs by their numbers: those that go on, and the long outputs of those that have ended. Safe on
/// any thread.
class ProcessTable
{
public:
    /// Outputs are kept there, so that they and their numbers outlast a resume.
    void keepIn(const QString &folder);
    /// For keys that must never reach the disk.
    void hideWhenKeeping(const Redactor &keys);

    /// Lists it as the command that is under way, until finish().
    void begin(const std::shared_ptr<RunningJob> &job, const QString &title);
    /// Gives its number, or 0 if it has ended and there is little to read.
    int finish(const std::shared_ptr<RunningJob> &job, bool keepsOutput);

    /// Null for one that was started before a resume, or ended long ago.
    [[nodiscard]] std::shared_ptr<RunningJob> job(int number) const;
    [[nodiscard]] QList<std::shared_ptr<RunningJob>> liveJobs() const;
    /// Nothing for a number that was never given.
    [[nodiscard]] std::optional<QString> wholeOutput(int number) const;
    [[nodiscard]] QList<ProcessInfo> list() const;
    /// Writes the outputs of those that it still has.
    void saveAll() const;

private:
    struct Entry
    {
        int number = 0;
        QString title;
        std::shared_ptr<RunningJob> job;
    };

    [[nodiscard]] QString fileOf(int number) const { return m_folder + u'/' + QString::number(number); }
    void save(const Entry &entry) const;
    [[nodiscard]] QList<Entry> entries() const;

    mutable std::mutex m_mutex;
    QString m_folder;
    Redactor m_keys;
    int m_lastNumber = 0;
    QList<Entry> m_entries;
};

/// Such as "Exit code 1.", or the limit that ended it. Empty while it or what it has started runs.
QString endingOf(const RunningJob &job);
/// What a job has printed since this was last asked, as a result.
JobResult newsOf(RunningJob &job, int number, qsizetype mostCharacters);

} // namespace reins
