#pragma once

#include "engine/run/RunLog.h"
#include "journal/ContentWriter.h"
#include "util/Async.h"
#include "workspace/Restore.h"
#include "workspace/Scanner.h"

namespace reins {

/// Some of the paths that a scan has queued. Their large files are in the store.
struct SnapshotBatch
{
    QList<FileChange> changes;
    ContentWriter::Pin pin;
};

/// Whose changes a snapshot finds.
struct Authorship
{
    ChangedBy by = ChangedBy::User;
    /// The run's code may have made them, before a crash or in the background. They are the user's, but are
    /// not trusted as the user's instructions.
    bool isUnknown = false;
    EffectKey effect;
    /// For a rewind: the paths that it left as the agent had made them.
    QSet<QString> stillChanged;
    /// They go with the first batch.
    QList<FolderMove> moves;
};

/// It blocks. A stop leaves the user's changes for later. Of a command's it only skips huge files, since what
/// is not recorded now would later pass for the user's own work.
Result<SnapshotBatch> readBatch(Scanner &scanner, const QString &dataFolder, ChangedBy by,
                                const std::stop_token &stop = {});
/// The same, but it stores nothing.
QList<FileChange> previewBatch(Scanner &scanner, const QString &dataFolder);

/// Gives the seq of the last event.
qint64 recordBatch(RunLog &log, QList<FileChange> changes, const Authorship &author);
/// Scans and reads on worker threads. It throws StorageError.
Task<> takeWholeSnapshot(RunLog &log, Scanner &scanner, Authorship author);
/// For a run's workspace, from where its snapshots left it.
Scanner scannerFor(Journal &journal, const RunSummary &run, const RunState &record);
/// Call it after all the batches of a whole scan.
void recordWholeScan(RunLog &log);
/// Whether a change of the user's counts as having been there before the run, if it is a path's first.
bool isBaseline(const FileChange &change, const RunState &record);

FilesEvent describeSnapshot(const Authorship &author, const QList<FileChange> &changes);

ContentSource storedContents(Journal &journal);

} // namespace reins
