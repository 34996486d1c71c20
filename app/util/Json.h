#pragma once

#include <QJsonArray>
#include <QJsonObject>

namespace reins {

/// Compact JSON text for any value. An object's keys come out sorted.
QByteArray toJsonText(const QJsonValue &value);

QStringList toStringList(const QJsonValue &array);

/// A string as it is, a list as dashed lines, and anything else as JSON.
QString toDisplayText(const QJsonValue &value);

template <typename T>
QJsonArray toJsonArray(const QList<T> &items)
{
    QJsonArray array;
    for (const T &item : items)
        array.append(item.toJson());
    return array;
}

template <typename T>
QList<T> fromJsonArray(const QJsonValue &array)
{
    QList<T> items;
    for (const QJsonValue item : array.toArray())
        items.append(T::fromJson(item.toObject()));
    return items;
}

} // namespace reins
