#include "journal/Journal.h"

#include "journal/BodyChain.h"
#include "journal/Locks.h"
#include "journal/Pieces.h"
#include "journal/Schema.h"
#include "util/FolderLock.h"
#include "util/Tr.h"

#include <QDir>

namespace reins {

static QString preparedDatabasePath(const QString &folder)
{
    const QDir dir(folder);
    const bool ours = dir.isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    if (!dir.mkpath("locks"))
        throw StorageError(
            Tr::tr("The data folder %1 cannot be made. Choose one that you can write.").arg(folder));
    // A folder that holds other things may be shared on purpose. The journal is private either way.
    if (ours)
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    dir.mkdir(storeFolderOf("."), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    QFile file(dir.filePath("journal.sqlite"));
    std::ignore = file.open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner);
    return file.fileName();
}

Journal::Journal(const QString &dataFolder, const UpgradeProgress &progress)
    : m_folder(dataFolder)
    , m_database(preparedDatabasePath(dataFolder))
{
    // SQLite does not wait for another process while it switches a new file to WAL.
    const FolderLock settingUp(m_folder);
    prepareSchema(m_database);
    m_database.executeOnce("PRAGMA synchronous = NORMAL");
    finishUpgrade(*this, progress);
}

QList<RunSummary> Journal::runs(const QString &idPrefix)
{
    QList<RunSummary> runs;
    // A crash or a full disk can come between a run's row and its first event.
    Database::Rows rows = m_database.query(
        "SELECT uuid, coalesce(name, title), strategy, model, workspace, status, steps, created, "
        "updated, parent, fork_step FROM runs WHERE uuid BETWEEN ? AND ? "
        "AND (status IS NOT NULL OR EXISTS (SELECT 1 FROM events WHERE run = runs.id)) ORDER BY id DESC",
        {idPrefix.isEmpty() ? QString("0") : idPrefix, idPrefix + '~'});
    while (rows.next()) {
        RunSummary run{.id = rows[0].toString(),
                       .title = rows[1].toString(),
                       .strategy = rows[2].toString(),
                       .model = rows[3].toString(),
                       .workspace = rows[4].toString(),
                       .status = enumNamed<RunStatus>(rows[5].toString()).value_or(RunStatus::Interrupted),
                       .steps = rows[6].toInt(),
                       .created = QDateTime::fromMSecsSinceEpoch(rows[7].toLongLong()),
                       .updated = QDateTime::fromMSecsSinceEpoch(rows[8].toLongLong()),
                       .parent = rows[9].toString(),
                       .forkStep = rows[10].toInt()};
        if (run.status == RunStatus::Running && !isLockHeld(m_folder + "/locks/" + run.id))
            run.status = RunStatus::Interrupted;
        runs.append(run);
    }
    return runs;
}

QList<Event> Journal::events(const QString &run, qint64 afterSeq, const QList<EventType> &types, qint64 limit)
{
    QList<Event> decoded;
    for (const StoredEvent &event : storedEvents(run, afterSeq, types, limit)) {
        decoded.append(event.decoded());
        decoded.last().run = run;
    }
    return decoded;
}

QList<StoredEvent> Journal::storedEvents(const QString &run, qint64 afterSeq, const QList<EventType> &types,
                                         qint64 limit)
{
    QStringList names;
    for (const EventType type : types)
        names.append('\'' + nameOf(type) + '\'');
    const QString filter = types.isEmpty() ? QString() : " AND type IN (" + names.join(',') + ')';

    QList<StoredEvent> events;
    // Bytes that were made from text would keep three times the room that they need.
    Database::Rows rows = m_database.query(
        "SELECT seq, step, type, time, CAST(data AS BLOB) FROM events WHERE run = ? AND seq > ?" + filter
            + " ORDER BY seq LIMIT ?",
        {rowOf(run), afterSeq, limit});
    while (rows.next()) {
        events.append({.seq = rows[0].toLongLong(),
                       .step = rows[1].toInt(),
                       .type = enumNamed<EventType>(rows[2].toString()).value_or(EventType::Note),
                       .time = rows[3].toLongLong(),
                       .data = StoredJson::ofText(rows[4].toByteArray())});
    }
    return events;
}

qint64 Journal::lastSeq(const QString &run)
{
    return m_database.value("SELECT max(seq) FROM events WHERE run = ?", {rowOf(run)}).toLongLong();
}

ChatRequest Journal::request(const QString &run, qint64 seq)
{
    const qint64 row = rowOf(run);
    ChatRequest request = readStoredRequest(seq, [this, row](qint64 wanted) { return detail(row, wanted); });
    fillInPictures(request.messages, [&](const QString &id) { return pictureUrl(run, id); });
    return request;
}

ChatRequest Journal::request(const QString &run, qint64 seq, MessageReader &messages)
{
    ChatRequest request = readStoredRequest(seq, [this, row = rowOf(run)](qint64 wanted) {
        QJsonObject stored = detail(row, wanted);
        stored.remove("shared");
        return stored;
    });
    request.messages = messages.of(seq);
    return request;
}

QByteArray Journal::recordedBody(const QString &run, qint64 seq)
{
    return readStoredBody(seq, [this, row = rowOf(run)](qint64 wanted) {
        return detail(row, wanted).value("body").toObject();
    });
}

QString Journal::pictureUrl(const QString &run, const QString &id)
{
    const QByteArray bytes =
        QByteArray::fromBase64(m_database
                                   .value("SELECT json_extract(detail, '$.data') FROM events WHERE run = ? "
                                          "AND type = 'picture' AND json_extract(data, '$.id') = ?",
                                          {rowOf(run), id})
                                   .toByteArray());
    return bytes.isEmpty() ? QString() : dataUrlOf(bytes);
}

MessageReader Journal::messagesOf(const QString &run)
{
    return MessageReader([this, row = rowOf(run)](qint64 seq) { return detail(row, seq); });
}

QString Journal::sourceText(const QString &run, qint64 seq)
{
    return detail(rowOf(run), seq).value("text").toString();
}

QJsonObject Journal::detailOf(const QString &run, qint64 seq)
{
    return StoredJson::ofText(
               m_database
                   .value("SELECT coalesce(detail, '{}') FROM events WHERE run = ? AND seq = ?",
                          {rowOf(run), seq})
                   .toByteArray())
        .object();
}

QJsonObject Journal::detail(qint64 row, qint64 seq)
{
    const QVariant text = m_database.value("SELECT detail FROM events WHERE run = ? AND seq = ?", {row, seq});
    return StoredJson::ofText(text.toByteArray()).object();
}

/// From a row that begins with path, kind, mode, hash and stamp.
static FileState fileStateOf(const Database::Rows &rows)
{
    const auto kind = enumNamed<FileState::Kind>(rows[1].toString()).value_or(FileState::Kind::Skipped);
    return {kind, rows[2].toInt(), rows[3].toByteArray(), rows[4].toByteArray()};
}

Manifest Journal::manifest(const QString &run)
{
    Manifest manifest;
    Database::Rows rows = m_database.query(
        "SELECT path, kind, mode, hash, stamp FROM changes WHERE run = ? ORDER BY seq", {rowOf(run)});
    while (rows.next()) {
        if (const FileState state = fileStateOf(rows); state.kind == FileState::Kind::Absent)
            manifest.remove(rows[0].toString());
        else
            manifest.insert(rows[0].toString(), state);
    }
    return manifest;
}

QList<ChangedPath> Journal::changedByAgent(const QString &run, int firstStep)
{
    QSet<qint64> agents;
    for (const Event &event : events(run, 0, {EventType::Files})) {
        if (event.step >= firstStep && event.as<FilesEvent>()->by == ChangedBy::Agent)
            agents.insert(event.seq);
    }
    Manifest untouched;
    QMap<QString, ChangedPath> changed;
    Database::Rows rows = m_database.query(
        "SELECT path, kind, mode, hash, stamp, seq FROM changes WHERE run = ? ORDER BY seq", {rowOf(run)});
    while (rows.next()) {
        const QString path = rows[0].toString();
        const bool byAgent = agents.contains(rows[5].toLongLong());
        if (const auto known = changed.find(path); known != changed.end()) {
            known->now = fileStateOf(rows);
            known->userChangedSince = known->userChangedSince || !byAgent;
        } else if (byAgent) {
            changed.insert(path, {.path = path, .before = untouched.value(path), .now = fileStateOf(rows)});
        } else {
            untouched.insert(path, fileStateOf(rows));
        }
    }
    return changed.values();
}

bool Journal::anyAgentWrote(const QByteArray &hash)
{
    return m_database
        .value("SELECT 1 FROM changes CROSS JOIN events USING (run, seq) "
               "WHERE hash = ? AND json_extract(data, '$.by') = 'agent' LIMIT 1",
               {hash})
        .toBool();
}

QByteArray Journal::lastContent(const QString &run, const QString &path)
{
    return m_contents.read(m_database
                               .value("SELECT hash FROM changes WHERE run = ? AND path = ? ORDER BY seq DESC",
                                      {rowOf(run), path})
                               .toByteArray());
}

QByteArray Journal::contentAt(const QString &run, qint64 seq, const QString &path)
{
    return m_contents.read(
        m_database
            .value("SELECT hash FROM changes WHERE run = ? AND seq = ? AND path = ?", {rowOf(run), seq, path})
            .toByteArray());
}

std::unique_ptr<QLockFile> Journal::tryLock(const QString &name) const
{
    auto lock = std::make_unique<QLockFile>(m_folder + "/locks/" + name);
    if (takeLock(*lock))
        return lock;
    if (lock->error() == QLockFile::LockFailedError)
        return nullptr;
    throw StorageError(
        Tr::tr("The data folder %1 cannot be written. Check its permissions and free space.").arg(m_folder));
}

qint64 Journal::rowOf(const QString &run)
{
    const QVariant row = m_database.value("SELECT id FROM runs WHERE uuid = ?", {run});
    if (row.isNull())
        throw StorageError(Tr::tr("There is no run %1 in %2.").arg(run, m_folder));
    return row.toLongLong();
}

} // namespace reins
