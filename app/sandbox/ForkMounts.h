#pragma once

#include "workspace/Bubblewrap.h"
#include "workspace/Workspace.h"

namespace reins {

/// What shows a workspace in the sandbox. A fork also covers the paths of its ancestors, so that code cannot
/// reach them, and gets their borrowed folders. These are overlays if a scratch folder is given, and
/// otherwise read-only.
QList<Mount> mountsOfWorkspace(const Workspace &workspace, const QString &scratch);

} // namespace reins
