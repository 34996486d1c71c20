#pragma once

#include <QJsonObject>

namespace reins {

/// What an agent says of a step, for display.
struct Thoughts
{
    QString text;
    QString reasoning;
    QString plan;
    QString criticism;
    QString speak;

    /// As much as has arrived of a reply that is still streaming.
    static Thoughts fromPartialReply(const QString &reply);
    /// From the object of a whole reply, whose `thoughts` may be an object, plain text or missing.
    static Thoughts fromReplyObject(const QJsonObject &reply);

    /// Takes any shape that a model may give, such as a plan as a list.
    static Thoughts fromJson(const QJsonObject &json);
    [[nodiscard]] QJsonObject toJson() const;
    /// Those that are not empty, each after its label for people.
    [[nodiscard]] QList<std::pair<QString, QString>> labelled() const;
};

} // namespace reins
