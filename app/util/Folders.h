#pragma once

#include <QString>

namespace reins {

/// With the home folder in place of a leading `~`.
QString withHomeExpanded(const QString &path);

/// Makes the data folder, if it is missing, for its owner alone. Call it before making anything inside: a
/// folder that is there already may be shared on purpose, and is left as it is.
bool makeDataFolder(const QString &path);

/// Where the Python packages of a workspace are installed.
QString packageFolderOf(const QString &dataFolder, const QString &workspace);

/// Where a run's sandbox keeps its home folder, its /tmp and long outputs.
inline QString sandboxFolderOf(const QString &dataFolder, const QString &run)
{
    return dataFolder + "/sandboxes/" + run;
}

/// Removes a folder with all that is in it, read-only folders too. It follows no link. True if it has gone.
bool removeTree(const QString &path);

/// One of the programs that come with Reins, such as reins-reader, in the build tree or when installed.
QString helperProgram(const QString &name);

} // namespace reins
