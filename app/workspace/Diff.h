#pragma once

#include <QString>

namespace reins {

/// A unified diff that starts at its `---` line, or nothing when the two are the same. The bytes are shown as
/// UTF-8; of binary ones it says only that they differ.
QString unifiedDiff(const QByteArray &before, const QByteArray &after, const QString &path);

} // namespace reins
