#include "journal/Housekeeping.h"

#include "util/Tr.h"

#include <QThread>

namespace reins {

Result<> nameRun(Journal &journal, const QString &run, const QString &name)
{
    const QString title = name.simplified();
    if (title.isEmpty() || title.size() > longestRunName)
        return failure(Tr::tr("A run's name has from 1 to %1 characters.").arg(longestRunName));
    journal.database().execute("UPDATE runs SET name = ?, updated = ? WHERE id = ?",
                               {title, QDateTime::currentMSecsSinceEpoch(), journal.rowOf(run)});
    return {};
}

/// A run lets go of its lock a moment after it has said that it ended.
static std::unique_ptr<QLockFile> lockIdleRun(Journal &journal, const QString &run)
{
    for (int tries = 0; tries < 100 && journal.runs(run).value(0).status != RunStatus::Running; ++tries) {
        if (std::unique_ptr<QLockFile> lock = journal.tryLock(run))
            return lock;
        QThread::msleep(20);
    }
    return nullptr;
}

Result<> removeRun(Journal &journal, const QString &run)
{
    const qint64 row = journal.rowOf(run);
    const std::unique_ptr<QLockFile> lock = lockIdleRun(journal, run);
    if (!lock)
        return failure(Tr::tr("“%1” is running. Stop it first.").arg(journal.runs(run).value(0).title));

    Database &database = journal.database();
    Database::Transaction transaction(database);
    const QString notes = " IN (SELECT id FROM memories WHERE run = ? AND kind = 'note')";
    database.execute("DELETE FROM memory_words WHERE rowid" + notes, {row});
    database.execute("DELETE FROM memory_vectors WHERE memory" + notes, {row});
    database.execute("DELETE FROM memories WHERE id" + notes, {row});
    database.execute("DELETE FROM runs WHERE id = ?", {row});
    database.execute("INSERT OR IGNORE INTO deleted_runs VALUES (?)", {row});
    transaction.commit();
    return {};
}

} // namespace reins
