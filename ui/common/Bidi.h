#pragma once

#include <QString>

/// Invisible marks that keep right-to-left text in its own order beside other text. A text that has no such
/// letters is given back as it is.
namespace reins {

/// Each line reads in the direction of its first letter, and leaves its neighbours alone.
QString isolatedProse(const QString &text);
/// Each line reads from left to right.
QString isolatedCode(const QString &text);
/// The folders, the name and its ending read from left to right, in whatever script they are.
QString isolatedPath(const QString &path);
/// For the clipboard.
QString withoutIsolates(QString text);

} // namespace reins
