#pragma once

#include "events/FileState.h"
#include "util/Result.h"

#include <QMap>

#include <functional>

namespace reins {

/// Makes one path of a workspace what a snapshot says it was. It never goes through a link or into a `.git`,
/// and never removes a folder that still holds anything. It blocks.
Result<> restorePath(const QString &root, const QString &path, const FileState &state,
                     const QByteArray &content);

/// The same for many paths, in an order that works, with bytes fetched by their hash. Gives the paths that
/// could not be restored, each with a line that says why.
QMap<QString, QString> restorePaths(const QString &root, const Manifest &wanted,
                                    const std::function<QByteArray(const QByteArray &hash)> &contentOf);

/// Whether a part of a path may be restored: it neither climbs nor names a `.git`.
bool isPlainName(const QString &name);
bool isContentOf(const FileState &state, const QByteArray &content);

} // namespace reins
