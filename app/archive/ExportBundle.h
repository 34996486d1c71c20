#pragma once

#include "journal/StoredRun.h"
#include "util/Result.h"

namespace reins {

/// Used: those that the agent changed, that a command read, or that its code names.
enum class FileChoice : quint8 { Used, All, None };
constexpr auto namesOf(FileChoice /*unused*/)
{
    return std::array{"used", "all", "none"};
}

struct FileSelection
{
    FileChoice choice = FileChoice::Used;
    /// The secret files to include as they are. All others are left out.
    QStringList revealed;
};

struct PackedFile
{
    enum class Use : quint8 { Changed, Read, Other };

    QString path;
    Use use = Use::Other;
    /// Of all its versions.
    qint64 bytes = 0;

    [[nodiscard]] QString useText() const;
};

constexpr auto namesOf(PackedFile::Use /*unused*/)
{
    return std::array{"changed", "read", "other"};
}

/// Leaves in a run's snapshots only what an export holds. Gives those files: the changed, the read, then the
/// rest.
QList<PackedFile> selectFiles(Journal &journal, StoredRun &run, const FileSelection &selection);

qint64 totalBytesOf(const QList<PackedFile> &files);

/// A run as it leaves this machine or arrives on it.
struct ExportBundle
{
    /// With no keys or secrets, and only those options that mean something elsewhere.
    static Result<ExportBundle> pack(Journal &journal, const QString &run, const FileSelection &selection,
                                     const QStringList &keys);

    StoredRun run;
    QList<PackedFile> files;
    Blobs blobs;
};

} // namespace reins
