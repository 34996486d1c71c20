#pragma once

#include "util/Result.h"

namespace reins {

struct DecodedText
{
    QString text;
    /// Some bytes were not valid, and have been replaced.
    bool lossy = false;
};

/// As UTF-8, or what a byte order mark says.
DecodedText decodeText(const QByteArray &bytes);

// A failure of either is a clause to follow the file's name, such as "it is a folder."

/// A file's text, as UTF-8 or what a byte order mark says.
Result<QString> readUserFile(const QString &path, qint64 mostBytes);
/// The same for a file of settings, with every line ending in a line feed. An empty one is refused.
Result<QString> readSettingsFile(const QString &path, qint64 mostBytes);

/// Replaces a file whole or not at all, and writes into a pipe or device. A failure is a whole sentence.
Result<> saveUserFile(const QString &path, const QByteArray &bytes);

} // namespace reins
