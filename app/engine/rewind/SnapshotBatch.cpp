#include "engine/rewind/SnapshotBatch.h"

#include "engine/run/InstructionTrust.h"
#include "util/Sha256.h"
#include "util/Tr.h"
#include "workspace/ProjectSurvey.h"

#include <QFileDevice>

#include <cerrno>

namespace reins {

Result<SnapshotBatch> readBatch(Scanner &scanner, const QString &dataFolder, ChangedBy by,
                                const std::stop_token &stop)
{
    constexpr qint64 hugeFile = qint64{256} * 1024 * 1024;
    const std::stop_token ofUser = by == ChangedBy::User ? stop : std::stop_token();
    ContentWriter writer(dataFolder);
    const auto keep = [&](QIODevice &file, bool hasEarlierVersion) {
        return hasEarlierVersion || writer.hasRoomFor(file.size())
                   ? writer.add(file, file.size() > hugeFile ? stop : ofUser)
                   : std::nullopt;
    };
    try {
        QList<FileChange> changes = scanner.takeChanges(keep, ofUser);
        return SnapshotBatch{std::move(changes), writer.commit()};
    } catch (const StorageError &error) {
        return failure(error.message);
    }
}

QList<FileChange> previewBatch(Scanner &scanner, const QString &dataFolder)
{
    ContentWriter writer(dataFolder);
    return scanner.takeChanges(
        [&writer](QIODevice &file, bool hasEarlierVersion) -> std::optional<QByteArray> {
            constexpr qint64 readAtOnce = qint64{1024} * 1024;
            if (!hasEarlierVersion && !writer.hasRoomFor(file.size()))
                return std::nullopt;
            Sha256 hash;
            for (qint64 left = file.size(); left > 0; left -= readAtOnce)
                hash.add(file.read(std::min(left, readAtOnce)));
            return hash.result();
        });
}

static ListedChange listedChangeOf(const FileChange &change, const Authorship &author)
{
    using Change = ListedChange::Change;
    const bool rewound = author.by == ChangedBy::Rewind;
    if (change.state.kind == FileState::Kind::Absent)
        return {change.path, Change::Deleted, change.kindBefore, rewound};
    const bool isNew = change.kindBefore == FileState::Kind::Absent;
    return {change.path, isNew ? Change::Added : Change::Changed, change.state.kind, rewound,
            author.stillChanged.contains(change.path)};
}

FilesEvent describeSnapshot(const Authorship &author, const QList<FileChange> &changes)
{
    FilesEvent snapshot{.by = author.by, .count = changes.size(), .moves = author.moves};
    if (author.by != ChangedBy::User) {
        for (const FileChange &change : changes)
            snapshot.changes.append(listedChangeOf(change, author));
    }
    return snapshot;
}

bool isBaseline(const FileChange &change, const RunState &record)
{
    return change.wasUnscanned || record.firstSnapshot != RunState::FirstSnapshot::Done;
}

qint64 recordBatch(RunLog &log, QList<FileChange> changes, const Authorship &author)
{
    for (const FileChange &change : std::as_const(changes)) {
        if ((author.by == ChangedBy::Agent || author.isUnknown) && change.state.hasContent()
            && isInstructionFile(change.path))
            InstructionTrust(log.dataFolder()).noteWrittenByAgent(change.state.hash);
    }
    const auto found = [&](const FileChange &change) {
        return author.by == ChangedBy::User && isBaseline(change, log.record());
    };
    QList<FileChange> baseline;
    std::ranges::copy_if(changes, std::back_inserter(baseline), found);
    changes.removeIf(found);
    qint64 seq = 0;
    if (!baseline.isEmpty())
        seq = log.appendFiles({.count = baseline.size(), .baseline = true}, baseline).seq;
    if (!changes.isEmpty() || !author.moves.isEmpty()) {
        FilesEvent event = describeSnapshot(author, changes);
        event.unknownAuthor = author.isUnknown;
        seq = log.appendFiles(event, changes, author.effect).seq;
    }
    return seq;
}

Scanner scannerFor(Journal &journal, const RunSummary &run, const RunState &record)
{
    return {run.workspace, journal.manifest(run.id), record.options.lineage.borrowed, record.movedFolders};
}

Task<> takeWholeSnapshot(RunLog &log, Scanner &scanner, Authorship author)
{
    const Result<QList<FolderMove>> moves =
        co_await inWorker([&scanner] { return scanner.scanAllForMoves(); });
    if (!moves)
        throw StorageError(Tr::tr("The workspace has gone or cannot be read."));
    for (author.moves = *moves; scanner.hasQueued() || !author.moves.isEmpty(); author.moves.clear()) {
        const Result<SnapshotBatch> batch =
            co_await inWorker([&] { return readBatch(scanner, log.dataFolder(), author.by); });
        if (!batch)
            throw StorageError(batch.error());
        recordBatch(log, batch->changes, author);
    }
}

void recordWholeScan(RunLog &log)
{
    if (log.record().firstSnapshot == RunState::FirstSnapshot::Begun)
        log.append(ValueEvent{true}, RunState::firstSnapshotEffect());
}

static Result<> copyFromStore(ContentStore &store, const FileState &state, QFileDevice &target)
{
    int error = 0;
    // Zeros become holes, so that a sparse file takes no more room than it did.
    const auto write = [&](const QByteArray &piece) {
        const bool isHole = std::ranges::all_of(piece, [](char byte) { return byte == 0; });
        const bool written = isHole ? target.seek(target.pos() + piece.size()) && target.resize(target.pos())
                                    : target.write(piece) == piece.size();
        error = written ? 0 : errno;
        return written;
    };
    if (store.stream(state.hash, write))
        return {};
    return failure(error == 0 ? Tr::tr("the journal has no sound copy of it.") : qt_error_string(error));
}

ContentSource storedContents(Journal &journal)
{
    ContentStore &store = journal.contents();
    return {.read = [&store](const QByteArray &hash) { return store.read(hash); },
            .copy = [&store](const QString &, const FileState &state,
                             QFileDevice &target) { return copyFromStore(store, state, target); }};
}

} // namespace reins
