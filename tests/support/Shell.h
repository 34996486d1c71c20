#pragma once

#include <QString>

namespace reins::test {

/// What a script prints in a folder, which is made if it is missing. Its failure fails the test.
QString shellIn(const QString &folder, const QString &script);

/// Every path of a folder with its kind, mode, link target and hash, as other programs than Reins see them.
QString treeOf(const QString &folder);

/// Makes the folder a git repository with all its files committed.
void commitAllIn(const QString &folder);

/// A command that makes sparse files for which no disk has room. Their names follow.
inline constexpr QLatin1StringView makeTooLarge("truncate -s 8T ");

} // namespace reins::test
