#pragma once

#include <QString>

namespace reins {

inline constexpr qsizetype longestPost = 280;

/// A post's length as X weighs it: a link is 23, an emoji 2, and a character of scripts such as Chinese 2.
qsizetype weightedPostLength(const QString &text);

} // namespace reins
