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
    database.execute("DELETE FROM blobs WHERE hash IN (SELECT hash FROM changes WHERE run = ? "
                     "EXCEPT SELECT hash FROM changes WHERE run != ?)",
                     {row, row});
    const QString ownMemories = "(SELECT id FROM memories WHERE run = ? AND kind != 'note')";
    database.execute("DELETE FROM memory_words WHERE rowid IN " + ownMemories, {row});
    database.execute("DELETE FROM memory_vectors WHERE memory IN " + ownMemories, {row});
    database.execute("DELETE FROM memories WHERE id IN " + ownMemories, {row});
    database.execute("DELETE FROM changes WHERE run = ?", {row});
    database.execute("DELETE FROM events WHERE run = ?", {row});
    database.execute("DELETE FROM runs WHERE id = ?", {row});
    transaction.commit();
    return {};
}

qint64 shrinkJournal(Journal &journal)
{
    Database &database = journal.database();
    const auto figure = [&database](const QString &name) {
        return database.value("PRAGMA " + name).toLongLong();
    };
    const qint64 pagesBefore = figure("page_count");
    // Until it is merged, the word index only marks what was deleted.
    database.execute("INSERT INTO memory_words (memory_words) VALUES ('optimize')");

    // In batches, so that a run can write in between. Qt steps this pragma once, which frees one page.
    constexpr qint64 batch = 4096;
    for (qint64 left = figure("freelist_count"); left > 0; left -= batch) {
        Database::Transaction transaction(database);
        for (qint64 page = 0; page < std::min(left, batch); ++page)
            database.execute("PRAGMA incremental_vacuum(1)");
        transaction.commit();
    }
    // This holds writers up while it waits for readers. If it gives up, a later checkpoint does the work.
    const qint64 timeout = figure("busy_timeout");
    database.executeOnce("PRAGMA busy_timeout = 1000");
    database.executeOnce("PRAGMA wal_checkpoint(TRUNCATE)");
    database.executeOnce("PRAGMA busy_timeout = " + QString::number(timeout));
    return std::max<qint64>(0, pagesBefore - figure("page_count")) * figure("page_size");
}

} // namespace reins
