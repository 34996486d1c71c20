#include "workspace/NamedFile.h"

namespace reins {

NamedFile NamedFile::in(const QJsonObject &args, const Workspace &workspace)
{
    const QString name = args["filename"].toString();
    const auto placeOf = [&](LastLink lastLink) -> Result<Place> {
        const Result<QString> path = workspace.resolve(name, lastLink);
        if (!path)
            return failure(path.error());
        return Place{*path, stampAt(workspace.absolute(*path))};
    };
    const Result<Place> itself = placeOf(LastLink::Keep);
    return {name, itself, itself && !isOfLink(itself->stamp) ? itself : placeOf(LastLink::Follow)};
}

QStringList NamedFile::paths() const
{
    QStringList paths;
    if (itself)
        paths.append(itself->path);
    if (target && !paths.contains(target->path))
        paths.append(target->path);
    return paths;
}

} // namespace reins
