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

} // namespace reins
