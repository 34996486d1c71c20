#pragma once

#include "workspace/Walk.h"
#include "workspace/Workspace.h"

namespace reins {

enum class Ignored : quint8 { LeftOut, Visited };

struct ProjectWalk
{
    /// What git ignores and the walk therefore passed by. A folder ends in a slash.
    QStringList leftOut;
    bool rootIsUnreadable = false;
};

/// As walkFolder(), from a folder that Workspace::resolve() gave, but with paths relative to the workspace
/// and without `.git`. A folder that is ignored, or whose whole content is, is walked whole when it is named.
ProjectWalk walkProject(const Workspace &workspace, const QString &folder, Ignored ignored,
                        const std::function<bool(const WalkEntry &)> &visit);

} // namespace reins
