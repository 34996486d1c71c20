#pragma once

#include "workspace/Stamp.h"
#include "workspace/Workspace.h"

#include <QJsonObject>

namespace reins {

/// Where a name that a model gave leads, at one moment. A command's guards, its snapshots and its change all
/// use the same one, so that they cannot mean different files.
struct NamedFile
{
    struct Place
    {
        /// Relative to the workspace.
        QString path;
        Stamp stamp;
    };

    /// The `filename` among a command's arguments. Without one, it is the workspace.
    static NamedFile in(const QJsonObject &args, const Workspace &workspace);

    /// Of `itself` and `target`, as far as there are any, each once.
    [[nodiscard]] QStringList paths() const;
    /// Empty if there is no target.
    [[nodiscard]] QString targetPath() const { return target ? target->path : QString(); }

    QString name;
    /// These differ if the name is that of a link. They fail as Workspace::resolve() does.
    Result<Place> itself;
    Result<Place> target;
};

} // namespace reins
