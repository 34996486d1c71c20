#pragma once

#include "util/Result.h"

#include <QStringList>

namespace reins {

/// Whether a path that ends in a symbolic link means the link's target or the link itself.
enum class LastLink : quint8 { Follow, Keep };

/// Whether a clean absolute path is the folder or lies below it.
bool isWithin(const QString &path, const QString &folder);
/// The folders that hold a path, innermost first, without the root.
QStringList foldersAbove(QString path);

/// Expands `~`, makes the path absolute against `base` and resolves its links. It need not exist.
Result<QString> realPath(const QString &path, const QString &base, LastLink lastLink = LastLink::Follow);

/// What Workspace::resolve() does, for any real folder. The folder itself is ".".
Result<QString> resolveWithin(const QString &root, const QString &path, LastLink lastLink);
/// Whether a relative path lies where it says, with no link on the way.
bool isPlainlyWithin(const QString &root, const QString &path, LastLink lastLink = LastLink::Follow);

} // namespace reins
