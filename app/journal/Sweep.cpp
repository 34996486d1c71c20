#include "journal/Sweep.h"

#include "journal/Pieces.h"
#include "util/FolderLock.h"
#include "util/System.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>

namespace reins {

namespace {

constexpr int rowsInSweep = 100;

class Sweeper
{
public:
    explicit Sweeper(Journal &journal)
        : m_database(journal.database())
        , m_folder(journal.folder())
    {
    }

    void deleteRowsOf(const QVariant &run)
    {
        const QString someMemories = " IN (SELECT id FROM memories WHERE run = ? ORDER BY step, id LIMIT ?)";
        repeat({"DELETE FROM memory_words WHERE rowid" + someMemories,
                "DELETE FROM memory_vectors WHERE memory" + someMemories,
                "DELETE FROM memories WHERE id" + someMemories},
               {run, rowsInSweep});
        repeat({"DELETE FROM events WHERE rowid IN (SELECT rowid FROM events WHERE run = ? LIMIT ?)"},
               {run, rowsInSweep});
        repeat({"DELETE FROM changes WHERE (run, seq, path) IN (SELECT run, seq, path FROM changes WHERE run "
                "= ? LIMIT ?)"},
               {run, rowsInSweep});
        m_database.execute("DELETE FROM deleted_runs WHERE id = ?", {run});
    }

    /// Until it is merged, the word index only marks what was deleted.
    void mergeWordIndex()
    {
        const auto changes = [this] { return m_database.value("SELECT total_changes()").toLongLong(); };
        // The first call, with a negative number of pages, begins a merge of everything.
        for (int pages = -rowsInSweep;; pages = rowsInSweep) {
            const qint64 before = changes();
            m_database.execute("INSERT INTO memory_words (memory_words, rank) VALUES ('merge', ?)", {pages});
            if (changes() - before < 2)
                return;
        }
    }

    void deleteUnusedContents()
    {
        overIdsOf("contents", "UPDATE contents SET hash = NULL WHERE id > ? AND id <= ? "
                              "AND NOT EXISTS (SELECT 1 FROM changes WHERE hash = contents.hash)");
        for (bool more = true; more;) {
            const FolderLock noWriter(storeFolderOf(m_folder));
            more = change({"DELETE FROM parts WHERE (content, position) IN (SELECT content, position "
                           "FROM contents JOIN parts ON content = id WHERE hash IS NULL LIMIT ?)"},
                          {5 * rowsInSweep});
            if (!more)
                m_database.execute("DELETE FROM contents WHERE hash IS NULL");
        }
        // After a loss of power, no row may come back whose bytes have gone.
        m_database.executeOnce("PRAGMA synchronous = FULL");
        overIdsOf("pieces", "DELETE FROM pieces WHERE id > ? AND id <= ? "
                            "AND NOT EXISTS (SELECT 1 FROM parts WHERE piece = pieces.id) "
                            "AND NOT EXISTS (SELECT 1 FROM changes WHERE hash = pieces.hash)");
        m_database.executeOnce("PRAGMA synchronous = NORMAL");
    }

    qint64 trimPacks()
    {
        qint64 freed = 0;
        for (const QString &name : finishedPacks()) {
            bool isPack = false;
            if (const qint64 pack = name.toLongLong(&isPack); isPack)
                freed += trimPack(pack);
        }
        return freed;
    }

private:
    /// In one transaction. False if the last statement changed nothing.
    bool change(const QStringList &statements, const QVariantList &values)
    {
        Database::Transaction transaction(m_database);
        for (const QString &statement : statements)
            m_database.execute(statement, values);
        const bool changed = m_database.value("SELECT changes()").toBool();
        transaction.commit();
        return changed;
    }

    /// SQLite's writers do not queue, but try again now and then, so they need a gap.
    void letOthersWrite()
    {
        constexpr std::chrono::milliseconds longestTurn{20};
        if (m_turn.hasExpired()) {
            QThread::msleep(longestTurn.count() / 4);
            m_turn.setRemainingTime(longestTurn);
        }
    }

    void repeat(const QStringList &statements, const QVariantList &values)
    {
        while (change(statements, values))
            letOthersWrite();
    }

    /// The statement takes the two ends of a range of ids.
    void overIdsOf(const QString &table, const QString &statement)
    {
        const QString endOfRange =
            "SELECT max(id) FROM (SELECT id FROM " + table + " WHERE id > ? ORDER BY id LIMIT ?)";
        for (QVariant after = 0;; letOthersWrite()) {
            const QVariant last = m_database.value(endOfRange, {after, rowsInSweep});
            if (last.isNull())
                return;
            const FolderLock noWriter(storeFolderOf(m_folder));
            change({statement}, {std::exchange(after, last), last});
        }
    }

    [[nodiscard]] QStringList finishedPacks() const
    {
        const FolderLock noWriter(storeFolderOf(m_folder));
        return QDir(storeFolderOf(m_folder)).entryList(QDir::Files, QDir::Unsorted);
    }

    /// Holes need no free space, as a rewritten pack would.
    qint64 trimPack(qint64 number)
    {
        QFile pack(packPathOf(m_folder, number));
        if (!pack.open(QIODevice::ReadWrite | QIODevice::ExistingOnly))
            return 0;
        const qint64 before = bytesOnDisk(pack);
        qint64 used = 0;
        for (Database::Rows rows =
                 m_database.query("SELECT start, length FROM pieces WHERE pack = ? ORDER BY start", {number});
             rows.next(); used = rows[0].toLongLong() + rows[1].toLongLong())
            punchHole(pack, used, rows[0].toLongLong() - used);
        if (used == 0)
            return pack.remove() ? before : 0;
        if (used < pack.size())
            pack.resize(used);
        return before - bytesOnDisk(pack);
    }

    Database &m_database;
    QString m_folder;
    QDeadlineTimer m_turn;
};

qint64 pragmaOf(Database &database, const QString &name)
{
    return database.value("PRAGMA " + name).toLongLong();
}

} // namespace

qint64 sweepJournal(Journal &journal)
{
    Database &database = journal.database();
    const qint64 pagesBefore = pragmaOf(database, "page_count");
    // The log then starts again before it has grown.
    database.executeOnce("PRAGMA wal_autocheckpoint = " + QString::number(rowsInSweep));
    Sweeper sweeper(journal);
    for (QVariant run; !(run = database.value("SELECT id FROM deleted_runs")).isNull();)
        sweeper.deleteRowsOf(run);
    sweeper.deleteUnusedContents();
    const qint64 freedInPacks = sweeper.trimPacks();
    sweeper.mergeWordIndex();
    releaseFreePages(database);

    // This holds writers up while it waits for readers. If it gives up, a later checkpoint does the work.
    const qint64 timeout = pragmaOf(database, "busy_timeout");
    database.executeOnce("PRAGMA busy_timeout = 100");
    database.executeOnce("PRAGMA wal_checkpoint(TRUNCATE)");
    database.executeOnce("PRAGMA busy_timeout = " + QString::number(timeout));
    const qint64 pages = std::max<qint64>(0, pagesBefore - pragmaOf(database, "page_count"));
    return freedInPacks + (pages * pragmaOf(database, "page_size"));
}

void releaseFreePages(Database &database)
{
    constexpr qint64 pagesAtOnce = 256;
    for (qint64 left = pragmaOf(database, "freelist_count"); left > 0; left -= pagesAtOnce) {
        database.executeOnce(QString("PRAGMA incremental_vacuum(%1)").arg(pagesAtOnce));
        database.executeOnce("PRAGMA wal_checkpoint(PASSIVE)");
    }
}

} // namespace reins
