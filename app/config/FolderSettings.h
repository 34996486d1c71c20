#pragma once

#include "options/RunOptions.h"

namespace reins {

/// The folders in which the user has started runs from the window, latest first.
QStringList recentFolders(const QString &dataFolder);

/// Keeps the approval mode, check, Python and hosts of a run for its workspace. They are kept in the data
/// folder, since a project that someone else wrote must have no say in them.
void rememberFolder(const QString &dataFolder, const RunOptions &options);

/// The options for working in a folder, with what it remembers, if anything.
RunOptions inFolder(const QString &dataFolder, RunOptions options, const QString &folder);

/// Without the folder, the check and the grants that were given for one run. What was denied stays denied.
RunOptions withoutGrants(const QString &dataFolder, RunOptions options);

} // namespace reins
