#include "journal/RunCopy.h"

#include "journal/RunWriter.h"

namespace reins {

/// Notes belong to the agent and not to a run, so the fork has them already.
static void copyMemories(Database &database, qint64 parent, qint64 fork, int lastStep)
{
    QVariantList ids;
    for (Database::Rows rows = database.query(
             "SELECT id FROM memories WHERE run = ? AND step <= ? AND kind != 'note' ORDER BY id",
             {parent, lastStep});
         rows.next();)
        ids.append(rows[0]);
    for (const QVariant &id : std::as_const(ids)) {
        database.execute("INSERT INTO memories (run, step, effect, kind, agent, title, url, text) "
                         "SELECT ?, step, effect, kind, agent, title, url, text FROM memories WHERE id = ?",
                         {fork, id});
        const QVariant copy = database.value("SELECT last_insert_rowid()");
        database.execute(
            "INSERT INTO memory_words (rowid, words) SELECT ?, words FROM memory_words WHERE rowid = ?",
            {copy, id});
        database.execute(
            "INSERT INTO memory_vectors SELECT ?, model, vector FROM memory_vectors WHERE memory = ?",
            {copy, id});
    }
}

void copyFromParent(Journal &journal, const RunSummary &fork, qint64 lastSeq)
{
    Database &database = journal.database();

    const qint64 parent = journal.rowOf(fork.parent);
    RunWriter(journal, fork).saveSummary(fork);
    const qint64 row = journal.rowOf(fork.id);
    database.execute("INSERT INTO events SELECT ?, seq, step, type, time, data, detail FROM events "
                     "WHERE run = ? AND seq <= ? ORDER BY seq",
                     {row, parent, lastSeq});
    // A stamp describes a file of the parent's workspace.
    database.execute("INSERT INTO changes SELECT ?, seq, path, kind, mode, hash, NULL FROM changes WHERE run "
                     "= ? AND seq <= ?",
                     {row, parent, lastSeq});
    copyMemories(database, parent, row, fork.forkStep);
}

} // namespace reins
