#pragma once

#include "journal/FileHistory.h"
#include "workspace/ScanFindings.h"
#include "workspace/Scanner.h"

namespace reins {

inline constexpr int largestDiffedMiB = 4;
inline constexpr qint64 largestDiffed = qint64{largestDiffedMiB} * 1024 * 1024;

struct VersionBytes
{
    qint64 size = 0;
    /// Empty if it is too large for a diff.
    QByteArray bytes;
};

/// What is on disk and in no snapshot yet is read from there.
std::optional<VersionBytes> bytesOfVersion(Journal &journal, const QString &root, const QString &path,
                                           const FileState &state);

/// The paths of the history count too where they lie in a rebuildable folder.
Result<QList<FolderMove>> scanWorkspace(Scanner &scanner, const QString &root, const FileHistory &history,
                                        ChangedBy by = ChangedBy::User);

struct PresentHistory
{
    FileHistory history;
    ScanFindings findings;
};

/// A run's history, ending with its workspace as it is now. Nothing is recorded.
Result<PresentHistory> historyUpToNow(Journal &journal, const RunSummary &run);

} // namespace reins
