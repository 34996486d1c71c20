#pragma once

#include <QJsonObject>
#include <QStringList>

namespace reins {

/// An entry of the prompt library: what an agent had learnt by the time it reached a goal.
struct Lessons
{
    QString goal;
    QString prompt;
    QStringList constraints;
    QStringList tips;
    /// Set once it is in the library.
    qint64 id = 0;

    bool operator==(const Lessons &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static Lessons fromJson(const QJsonObject &json);
};

} // namespace reins
