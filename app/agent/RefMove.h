#pragma once

#include <QJsonObject>

namespace reins {

/// A branch, a tag or HEAD that a command has set.
struct RefMove
{
    /// The repository's top folder, relative to the workspace.
    QString repository;
    QString name;
    /// An object's id, or "ref: " and another name. Empty where it does not exist. The stash has its log on
    /// the following lines.
    QString before;
    QString after;

    bool operator==(const RefMove &) const = default;
    [[nodiscard]] QJsonObject toJson() const
    {
        return {{"repository", repository}, {"name", name}, {"before", before}, {"after", after}};
    }
    static RefMove fromJson(const QJsonObject &json)
    {
        return {json["repository"].toString(), json["name"].toString(), json["before"].toString(),
                json["after"].toString()};
    }
};

} // namespace reins
