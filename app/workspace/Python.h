#pragma once

#include "util/Result.h"
#include "workspace/Bubblewrap.h"

namespace reins {

/// An interpreter, and what of the host it needs in a sandbox.
struct Python
{
    /// Finds the one at a path or, by a bare name, on PATH; /usr/bin/python3 for none. Nothing is run.
    static Result<Python> find(const QString &chosen);

    QString program;
    /// Its virtual environment and the installation behind that, read-only.
    QList<Mount> mounts;
    /// These go at the front of PATH.
    QStringList programFolders;
};

} // namespace reins
