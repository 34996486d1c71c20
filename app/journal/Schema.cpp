#include "journal/Schema.h"

#include "core/Tr.h"
#include "journal/Database.h"

namespace reins {

/// Entry N takes format N to N + 1. A released entry never changes: add another.
static QList<QStringList> migrations()
{
    return {{
        // A summary of each run, for lists. The events are the truth.
        "CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, uuid TEXT NOT NULL UNIQUE, title TEXT, "
        "strategy TEXT, model TEXT, workspace TEXT, status TEXT, steps INTEGER, created INTEGER, updated "
        "INTEGER)",
        // `detail` holds what is read only on demand, such as a request's messages.
        "CREATE TABLE events (run INTEGER NOT NULL, seq INTEGER NOT NULL, step INTEGER NOT NULL, "
        "type TEXT NOT NULL, time INTEGER NOT NULL, data TEXT NOT NULL, detail TEXT, UNIQUE (run, seq))",
        "CREATE TABLE changes (run INTEGER NOT NULL, seq INTEGER NOT NULL, path TEXT NOT NULL, "
        "kind TEXT NOT NULL, mode INTEGER, hash BLOB, stamp BLOB, PRIMARY KEY (run, seq, path)) WITHOUT "
        "ROWID",
        "CREATE TABLE blobs (hash BLOB NOT NULL UNIQUE, content BLOB)",
        "CREATE TABLE library (id INTEGER PRIMARY KEY AUTOINCREMENT, goal TEXT NOT NULL UNIQUE, entry TEXT "
        "NOT NULL)",
        "CREATE TABLE memories (id INTEGER PRIMARY KEY, run INTEGER NOT NULL, step INTEGER NOT NULL, effect "
        "TEXT, "
        "kind TEXT NOT NULL, agent TEXT, title TEXT, url TEXT, text TEXT NOT NULL)",
        "CREATE INDEX memories_by_run ON memories (run, step)",
        "CREATE INDEX memories_by_agent ON memories (agent, kind)",
        "CREATE VIRTUAL TABLE memory_words USING fts5 (words, tokenize = 'porter unicode61')",
        // Unit vectors of 32-bit floats, in the machine's byte order.
        "CREATE TABLE memory_vectors (memory INTEGER NOT NULL, model TEXT NOT NULL, vector BLOB, UNIQUE "
        "(memory, model))",
    }};
}

static int storedFormat(Database &database)
{
    const int format = database.value("PRAGMA user_version").toInt();
    if (format > migrations().size()) {
        throw StorageError(
            Tr::tr("The journal was written by a newer Reins (format %1; this one reads up to %2). "
                   "Upgrade Reins, or choose another data folder.")
                .arg(format)
                .arg(migrations().size()));
    }
    return format;
}

void prepareSchema(Database &database)
{
    const QList<QStringList> steps = migrations();
    if (storedFormat(database) == steps.size())
        return;

    // The vacuum mode can only be chosen while the file is empty.
    database.executeOnce("PRAGMA auto_vacuum = INCREMENTAL");
    database.executeOnce("PRAGMA journal_mode = WAL");
    Database::Transaction transaction(database);
    for (const QStringList &statements : steps.sliced(storedFormat(database))) {
        for (const QString &statement : statements)
            database.executeOnce(statement);
    }
    database.executeOnce("PRAGMA user_version = " + QString::number(steps.size()));
    transaction.commit();
}

} // namespace reins
