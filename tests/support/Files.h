#pragma once

#include <QString>

namespace reins::test {

/// Empty when the file cannot be read.
QByteArray contentOf(const QString &path);

/// Makes the parent folders too.
void makeFile(const QString &path, const QByteArray &content);

} // namespace reins::test
