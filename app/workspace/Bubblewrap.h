#pragma once

#include <QStringList>

namespace reins {

/// Something of the host's that code in the sandbox sees.
struct Mount
{
    /// A Link is a symbolic link that leads to `source`. An Overlay writes to `source`.
    enum class Kind : quint8 { ReadOnly, Writable, Link, Overlay };

    Kind kind = Kind::ReadOnly;
    /// A path on the host, with links resolved.
    QString source;
    /// Where it appears.
    QString target;
    /// For an Overlay: the folders that show through it, lowest first, and an empty one for the kernel's use.
    QStringList lower;
    QString work;

    bool operator==(const Mount &) const = default;
};

/// All that a sandbox holds beside the system's own folders. Paths are absolute, with links resolved.
struct SandboxLayout
{
    QList<Mount> mounts;
    /// These stay read-only, whichever mounts show them.
    QStringList readOnly;
    /// Each source appears wherever the mounts would show its target, which is a path of the host.
    QList<Mount> standIns;
    /// These look like empty folders, whichever mounts would show them.
    QStringList hidden;
    QString home;
    /// Folders of the host for the home folder and /tmp. Where there is none, an empty one is made in memory.
    QString keptHome;
    QString keptTmp;
    QString workingFolder = "/";
    bool network = false;
    /// The most that each folder in memory may hold.
    qint64 scratchBytes = 0;
    /// It ends when the thread that started it does.
    bool diesWithParent = true;
};

/// What to pass to `bwrap` before the program. It looks at nothing but the layout.
QStringList bubblewrapArguments(const SandboxLayout &layout);

} // namespace reins
