#include "journal/StoredRun.h"

#include "journal/ContentWriter.h"
#include "util/Tr.h"

#include <QBuffer>

namespace reins {

QList<StoredChange> storedChangesOf(Journal &journal, const QString &run)
{
    QList<StoredChange> changes;
    Database::Rows rows = journal.database().query(
        "SELECT seq, path, kind, mode, hash FROM changes WHERE run = ? ORDER BY seq, path",
        {journal.rowOf(run)});
    while (rows.next()) {
        const auto kind = enumNamed<FileState::Kind>(rows[2].toString());
        changes.append(
            {.seq = rows[0].toLongLong(),
             .path = rows[1].toString(),
             .state = {kind.value_or(FileState::Kind::Skipped), rows[3].toInt(), rows[4].toByteArray()}});
    }
    return changes;
}

StoredRun StoredRun::read(Journal &journal, const QString &id)
{
    // While this query is open, the others see the journal as it does.
    Database::Rows details = journal.database().query(
        "SELECT CAST(detail AS BLOB) FROM events WHERE run = ? ORDER BY seq", {journal.rowOf(id)});
    bool more = details.next();
    StoredRun run{journal.runs(id).value(0), journal.storedEvents(id), storedChangesOf(journal, id)};
    for (auto event = run.events.begin(); more && event != run.events.end(); ++event, more = details.next()) {
        if (!details[0].isNull())
            event->detail = StoredJson::ofText(details[0].toByteArray());
    }
    return run;
}

static ContentWriter::Pin storeLargeBlobs(const Journal &journal, const Blobs &blobs)
{
    ContentWriter writer(journal.folder());
    for (QByteArray bytes : blobs) {
        QBuffer file(&bytes);
        if (bytes.size() > FileChange::largestContent
            && !(file.open(QIODevice::ReadOnly) && writer.add(file)))
            throw StorageError(
                Tr::tr("The disk of %1 is full. Free some disk space and try again.").arg(journal.folder()));
    }
    return writer.commit();
}

void StoredRun::addTo(Journal &journal, const Blobs &blobs, const std::function<void()> &lastly) const
{
    const ContentWriter::Pin pin = storeLargeBlobs(journal, blobs);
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
                         {row, event.seq, event.step, nameOf(event.type), event.time, event.data.text(),
                          event.detail.isEmpty() ? QVariant() : QVariant(event.detail.text())});
    }
    for (const StoredChange &change : changes) {
        const FileState &state = change.state;
        database.execute("INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, NULL)",
                         {row, change.seq, change.path, nameOf(state.kind), state.mode, state.hash});
        if (state.hasContent() && blobs[state.hash].size() <= FileChange::largestContent)
            journal.contents().addSmall(state.hash, blobs[state.hash]);
    }
    lastly();
    transaction.commit();
}

QList<Event> StoredRun::decodedEvents() const
{
    QList<Event> decoded;
    for (const StoredEvent &event : events)
        decoded.append(event.decoded());
    return decoded;
}

Manifest filesAt(const QList<StoredChange> &changes, qint64 seq)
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
