#include "agent/KnownFile.h"

namespace reins {

QJsonObject FileAccess::toJson() const
{
    QJsonObject json{{"access", nameOf(kind)}, {"path", path}, {"version", QString::fromLatin1(version)}};
    if (!before.isEmpty())
        json["before"] = QString::fromLatin1(before);
    return json;
}

std::optional<FileAccess> FileAccess::fromJson(const QJsonValue &json)
{
    const std::optional<Kind> kind = enumNamed<Kind>(json["access"].toString());
    if (!kind)
        return std::nullopt;
    return FileAccess{*kind, json["path"].toString(), json["version"].toString().toLatin1(),
                      json["before"].toString().toLatin1()};
}

} // namespace reins
