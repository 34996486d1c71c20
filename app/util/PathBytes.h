#pragma once

#include <QString>

namespace reins {

// A file's name is any bytes, but events and the journal hold text. A byte that is not valid UTF-8 is
// therefore written as a character of its own, from the end of Unicode's private area.

QString pathFromBytes(const QByteArray &bytes);
/// The exact inverse.
QByteArray pathToBytes(const QString &path);
/// Qt's own file classes cannot open such a path.
bool hasEscapedBytes(const QString &path);

} // namespace reins
