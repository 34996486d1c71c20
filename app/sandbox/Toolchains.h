#pragma once

#include "workspace/Bubblewrap.h"
#include "workspace/Workspace.h"

#include <QMap>

namespace reins {

/// Programs of the user's that code may use, read-only. resources/toolchains.json has the layouts that are
/// known. It lists what is shown of each, so the credentials and settings beside them stay hidden.
struct Toolchains
{
    /// Those on the user's PATH, and the system's settings that compilers need.
    static Toolchains ofUser(const Workspace &workspace);

    QList<Mount> mounts;
    /// For PATH, in the user's order.
    QStringList programFolders;
    QMap<QString, QString> variables;
};

/// The workspace's `.venv` or `venv`.
struct ProjectEnvironment
{
    /// Nothing unless its interpreter is the system's or a known toolchain's, since code may have written it.
    static std::optional<ProjectEnvironment> find(const Workspace &workspace);

    /// As code finds it.
    QString folder;
    /// For the interpreter behind it.
    QList<Mount> mounts;
};

} // namespace reins
