#pragma once

#include "util/EnumNames.h"

#include <QHash>

#include <array>
#include <optional>

namespace reins {

/// What a snapshot knows of one path.
struct FileState
{
    /// Skipped: a file that cannot be read or does not fit on the disk, or a device, pipe or socket.
    enum class Kind : quint8 { Absent, File, Folder, Link, Skipped };

    [[nodiscard]] bool hasContent() const { return kind == Kind::File || kind == Kind::Link; }

    Kind kind = Kind::Absent;
    /// Unix permission bits.
    int mode = 0;
    /// The raw SHA-256 of a file's bytes or of a link's target.
    QByteArray hash;
    /// Size, times and inode in any compact form. While it stays the same, the file is not read again.
    QByteArray stamp;
};

constexpr auto namesOf(FileState::Kind /*unused*/)
{
    return std::array{"absent", "file", "folder", "link", "skipped"};
}

/// Every path of a workspace, relative to its root.
using Manifest = QHash<QString, FileState>;

/// A `.git` or a rebuildable folder that a command moved. With the same two paths, it lost what marked it as
/// rebuildable.
struct FolderMove
{
    /// It stays the same when the folder is renamed.
    QString id;
    QString from;
    QString to;

    bool operator==(const FolderMove &) const = default;
};

struct FileChange
{
    /// A larger file goes to the store piece by piece, as it is read.
    static constexpr qint64 largestContent = qint64{16} * 1024;

    QString path;
    FileState::Kind kindBefore = FileState::Kind::Absent;
    FileState state;
    /// The bytes that state.hash stands for, unless they are in the store already.
    std::optional<QByteArray> content;
    /// It lies in a folder that is not scanned, so it may have been there all along.
    bool wasUnscanned = false;
};

} // namespace reins
