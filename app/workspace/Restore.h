#pragma once

#include "events/FileState.h"
#include "util/Result.h"

#include <QMap>

#include <functional>

class QFileDevice;

namespace reins {

/// Where the bytes of a version come from.
struct ContentSource
{
    std::function<QByteArray(const QByteArray &hash)> read;
    /// Optional. Writes a whole file, checked, without having it all in memory.
    std::function<Result<>(const QString &path, const FileState &state, QFileDevice &target)> copy;
};

/// Makes paths of a workspace what a snapshot says they were. It never goes through a link or into a `.git`,
/// and never removes a folder that still holds anything. Gives the paths that could not be restored, each
/// with a line that says why. It blocks.
QMap<QString, QString> restorePaths(const QString &root, const Manifest &wanted, const ContentSource &source);

/// Moves what no snapshot holds, such as a `.git`. It replaces nothing, and turns nothing else into a `.git`.
Result<> moveWithin(const QString &root, const QString &from, const QString &to);

/// Whether a part of a path may be restored: it neither climbs nor names a `.git`.
bool isPlainName(const QString &name);

} // namespace reins
