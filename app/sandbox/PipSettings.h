#pragma once

#include "workspace/Bubblewrap.h"

#include <QProcessEnvironment>

namespace reins {

/// How the user's pip reaches its index: the index, proxy and certificate settings of their pip.conf files
/// and environment. Settings that say where to install are left out.
struct PipSettings
{
    static PipSettings ofUser();

    QProcessEnvironment variables;
    /// The certificates and folders of packages that the variables name.
    QList<Mount> mounts;
};

} // namespace reins
