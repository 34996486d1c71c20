#pragma once

#include "util/EnumNames.h"

#include <QHash>

#include <array>

namespace reins {

/// What a snapshot knows of one path.
struct FileState
{
    /// Skipped: a file too large to keep, unreadable, or a device, pipe or socket.
    enum class Kind : quint8 { Absent, File, Folder, Link, Skipped };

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

struct FileChange
{
    QString path;
    FileState::Kind kindBefore = FileState::Kind::Absent;
    FileState state;
    /// The bytes that state.hash stands for.
    QByteArray content;
};

} // namespace reins
