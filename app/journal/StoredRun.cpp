#include "journal/StoredRun.h"

#include "util/Json.h"

#include <QJsonDocument>

namespace reins {

StoredRun StoredRun::read(Journal &journal, const QString &id)
{
    Database &database = journal.database();
    const qint64 row = journal.rowOf(id);
    // While this query is open, the others see the journal as it does.
    Database::Rows details =
        database.query("SELECT seq, detail FROM events WHERE run = ? ORDER BY seq", {row});
    StoredRun run{.summary = journal.runs(id).value(0)};
    const QList<StoredEvent> events = journal.storedEvents(id);
    {
        Database::Rows rows = database.query(
            "SELECT seq, path, kind, mode, hash FROM changes WHERE run = ? ORDER BY seq, path", {row});
        while (rows.next()) {
            const auto kind = enumNamed<FileState::Kind>(rows[2].toString());
            run.changes.append(
                {.seq = rows[0].toLongLong(),
                 .path = rows[1].toString(),
                 .state = {kind.value_or(FileState::Kind::Skipped), rows[3].toInt(), rows[4].toByteArray()}});
        }
    }
    for (const StoredEvent &event : events) {
        if (details.next())
            run.events.emplace_back(event).detail =
                QJsonDocument::fromJson(details[1].toByteArray()).object();
    }
    return run;
}

void StoredRun::addTo(Journal &journal, const Blobs &blobs) const
{
    Database &database = journal.database();
    Database::Transaction transaction(database);
    database.execute(
        "INSERT INTO runs (uuid, title, name, strategy, model, workspace, status, steps, created, updated) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {summary.id, summary.title, summary.title, summary.strategy, summary.model, summary.workspace,
         nameOf(summary.status), summary.steps, summary.created.toMSecsSinceEpoch(),
         summary.updated.toMSecsSinceEpoch()});
    const qint64 row = journal.rowOf(summary.id);
    for (const StoredEvent &event : events) {
        database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT))",
                         {row, event.seq, event.step, nameOf(event.type), event.time, toJsonText(event.data),
                          event.detail.isEmpty() ? QVariant() : QVariant(toJsonText(event.detail))});
    }
    for (const StoredChange &change : changes) {
        const FileState &state = change.state;
        database.execute("INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, NULL)",
                         {row, change.seq, change.path, nameOf(state.kind), state.mode, state.hash});
        if (change.hasContent())
            database.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", {state.hash, blobs[state.hash]});
    }
    transaction.commit();
}

QList<Event> StoredRun::decodedEvents() const
{
    QList<Event> decoded;
    for (const StoredEvent &event : events)
        decoded.append(event.decoded());
    return decoded;
}

QHash<qint64, QList<Message>> StoredRun::messages() const
{
    QHash<qint64, QList<Message>> requests;
    for (const StoredEvent &event : events) {
        if (!event.isRequest())
            continue;
        const QJsonObject &stored = event.detail;
        requests.insert(event.seq,
                        requests.value(stored["parent"].toInteger()).mid(0, stored["shared"].toInt())
                            + fromJsonArray<Message>(stored["messages"]));
    }
    return requests;
}

Manifest StoredRun::filesAt(qint64 seq) const
{
    Manifest files;
    for (const StoredChange &change : changes) {
        if (change.seq > seq)
            break;
        if (change.state.kind == FileState::Kind::Absent)
            files.remove(change.path);
        else
            files.insert(change.path, change.state);
    }
    return files;
}

} // namespace reins
