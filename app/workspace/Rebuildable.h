#pragma once

#include "workspace/Walk.h"

namespace reins {

/// Whether a folder below the root is, by its name or its markers, one that a tool can make again, such as
/// `node_modules`. Being ignored by git does not count, since people's only copy of their data often is.
bool looksRebuildable(const QString &root, const QString &folder);
/// Of those, one that a project needs in order to run, and not a mere cache.
bool holdsDependencies(const QString &folder);
/// Of a rebuildable folder, the part that a package manager has filled with hard links into its own cache, as
/// pnpm, uv and conda do. Empty if there is none. It goes by a sample, since these folders are vast.
QString partLinkedToCache(const QString &root, const QString &folder);

/// As walkFolder(), but it does not enter a folder that looks rebuildable.
void walkOwnFiles(const QString &root, const std::function<bool(const WalkEntry &)> &visit);

/// The other hard links to the file that has this status, as far as walkOwnFiles() finds them.
QStringList otherNamesOf(const QString &root, const QString &path, const std::optional<struct stat> &file);

} // namespace reins
