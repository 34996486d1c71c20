#pragma once

#include <QByteArrayList>
#include <QString>

#include <functional>

// Parts of JSON text as they were written, since QJsonObject forgets the order of keys. The text must be
// valid.

namespace reins::mcp {

/// An object's keys, each with the text of its value. Empty for anything but an object.
QList<std::pair<QString, QByteArray>> membersOf(const QByteArray &object);
/// Empty when there is no such key.
QByteArray memberOf(const QByteArray &object, const QString &key);
/// Empty for anything but an array.
QByteArrayList itemsOf(const QByteArray &array);

/// Without white space, and with each string as the function gives it.
QByteArray withStrings(const QByteArray &json, const std::function<QString(const QString &)> &change);

} // namespace reins::mcp
