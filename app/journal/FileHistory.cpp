#include "journal/FileHistory.h"

#include "util/Tr.h"

namespace reins {

void addVersion(QList<PathVersion> &versions, PathVersion version, bool baseline)
{
    if (versions.isEmpty()) {
        version.seq = baseline ? 0 : version.seq;
    } else if (FileState &last = versions.last().state; last.kind == FileState::Kind::Skipped
                                                        && !last.stamp.isEmpty()
                                                        && last.stamp == version.state.stamp) {
        // The file is the same, and there is room for it now.
        last = version.state;
        return;
    }
    versions.append(version);
}

FileHistory readFileHistory(Journal &journal, const QString &run)
{
    QHash<qint64, PathVersion> snapshots;
    QSet<qint64> baselines;
    for (const Event &event : journal.events(run, 0, {EventType::Files})) {
        snapshots.insert(event.seq, {event.seq, event.step, event.as<FilesEvent>()->by});
        if (event.as<FilesEvent>()->baseline)
            baselines.insert(event.seq);
    }

    FileHistory history;
    Database::Rows rows = journal.database().query(
        "SELECT path, seq, kind, mode, hash, stamp FROM changes WHERE run = ? ORDER BY seq",
        {journal.rowOf(run)});
    while (rows.next()) {
        // A run that is under way may have taken another snapshot by now.
        const auto snapshot = snapshots.constFind(rows[1].toLongLong());
        if (snapshot == snapshots.cend())
            continue;
        PathVersion version = *snapshot;
        version.state = {enumNamed<FileState::Kind>(rows[2].toString()).value_or(FileState::Kind::Skipped),
                         rows[3].toInt(), rows[4].toByteArray(), rows[5].toByteArray()};
        addVersion(history[rows[0].toString()], version, baselines.contains(version.seq));
    }
    return history;
}

FileState stateAfter(const QList<PathVersion> &versions, qint64 seq)
{
    const auto later = std::ranges::upper_bound(versions, seq, {}, &PathVersion::seq);
    return later == versions.begin() ? FileState() : std::prev(later)->state;
}

Manifest filesAfter(const FileHistory &history, qint64 seq)
{
    Manifest files;
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        if (const FileState state = stateAfter(versions, seq); state.kind != FileState::Kind::Absent)
            files.insert(path, state);
    }
    return files;
}

static qint64 endOfStart(Journal &journal, const QString &run, bool endsAtAttempt)
{
    const qint64 row = journal.rowOf(run);
    const QVariant first = journal.database().value(
        "SELECT seq FROM events WHERE run = ? AND (type IN ('request', 'command', 'checkpoint') "
        "OR (? AND type = 'note' AND json_extract(data, '$.effect') = 'attempt') "
        "OR (type = 'files' AND json_extract(data, '$.by') = 'agent')) ORDER BY seq",
        {row, endsAtAttempt ? 1 : 0});
    return first.isNull() ? journal.lastSeq(run) : first.toLongLong() - 1;
}

Result<qint64> forkBaseOf(Journal &journal, const QString &run, int step, const QDateTime &made)
{
    if (step > 0)
        return endOfStep(journal, run, step);
    return journal.database()
        .value("SELECT max(seq) FROM events WHERE run = ? AND seq <= ? AND (time <= ? OR seq <= ?)",
               {journal.rowOf(run), endOfStart(journal, run, false), made.toMSecsSinceEpoch(),
                endOfStart(journal, run, true)})
        .toLongLong();
}

Result<qint64> endOfStep(Journal &journal, const QString &run, int step)
{
    if (step == 0)
        return endOfStart(journal, run, true);
    Database &database = journal.database();
    const qint64 row = journal.rowOf(run);
    const QVariant checkpoint = database.value(
        "SELECT seq FROM events WHERE run = ? AND type = 'checkpoint' AND step = ?", {row, step});
    if (!checkpoint.isNull())
        return checkpoint.toLongLong();
    const int finished =
        database.value("SELECT max(step) FROM events WHERE run = ? AND type = 'checkpoint'", {row}).toInt();
    return failure(
        Tr::tr("The run has not finished a step %1. Choose from 0, which is before it began, to %2.")
            .arg(step)
            .arg(finished));
}

} // namespace reins
