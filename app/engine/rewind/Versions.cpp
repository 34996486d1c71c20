#include "engine/rewind/Versions.h"

#include "engine/fork/ForkFiles.h"
#include "engine/rewind/SnapshotBatch.h"
#include "util/Sha256.h"
#include "util/Tr.h"

namespace reins {

std::optional<VersionBytes> bytesOfVersion(Journal &journal, const QString &root, const QString &path,
                                           const FileState &state)
{
    if (state.kind == FileState::Kind::Absent || state.kind == FileState::Kind::Folder)
        return VersionBytes();
    if (const std::optional<qint64> size = journal.contents().size(state.hash))
        return VersionBytes{*size,
                            *size > largestDiffed ? QByteArray() : journal.contents().read(state.hash)};
    VersionBytes large;
    const auto read = [&](QIODevice &file, bool /*hasEarlierVersion*/) {
        large = {file.size(), file.size() > largestDiffed ? QByteArray() : file.readAll()};
        return std::optional(large.size > largestDiffed ? state.hash : Sha256::of(large.bytes));
    };
    Scanner scanner(root, {});
    for (scanner.scanPath(path); scanner.hasQueued();) {
        for (const FileChange &found : scanner.takeChanges(read)) {
            if (found.path == path && found.state.hasContent() && found.state.hash == state.hash)
                return found.content ? VersionBytes{found.content->size(), *found.content} : large;
        }
    }
    return std::nullopt;
}

Result<QList<FolderMove>> scanWorkspace(Scanner &scanner, const QString &root, const FileHistory &history,
                                        ChangedBy by)
{
    Result<QList<FolderMove>> moves =
        by == ChangedBy::User ? Result<QList<FolderMove>>() : scanner.scanAllForMoves();
    if (!moves || (by == ChangedBy::User && !scanner.scanAll({}))) {
        return failure(Tr::tr("The workspace %1 has gone or cannot be read. Make an empty folder there, and "
                              "rewind to fill it.")
                           .arg(root));
    }
    scanner.scanUnentered(history.keys());
    return moves;
}

Result<PresentHistory> historyUpToNow(Journal &journal, const RunSummary &run)
{
    if (const Result<> opened = reopenWorkspace(journal, run); !opened)
        return failure(opened.error());
    RunState record;
    for (const Event &event : journal.events(run.id))
        record.apply(event);
    FileHistory history = readFileHistory(journal, run.id);
    Scanner scanner = scannerFor(journal, run, record);
    if (const auto scanned = scanWorkspace(scanner, run.workspace, history); !scanned)
        return failure(scanned.error());
    while (scanner.hasQueued()) {
        for (const FileChange &change : previewBatch(scanner, journal.folder())) {
            addVersion(
                history[change.path],
                {std::numeric_limits<qint64>::max(), record.finishedSteps + 1, ChangedBy::User, change.state},
                isBaseline(change, record));
        }
    }
    return PresentHistory{history, scanner.findings()};
}

} // namespace reins
