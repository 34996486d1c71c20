#pragma once

#include <QStringList>

namespace reins::test {

/// Empty when the file cannot be read.
QByteArray contentOf(const QString &path);

/// The files at any depth of a folder whose bytes hold the text, in UTF-8 or UTF-16.
QStringList filesHolding(const QString &folder, const QString &text);

/// Makes the parent folders too.
void makeFile(const QString &path, const QByteArray &content);

} // namespace reins::test
