#pragma once

#include <QString>

#include <array>

struct stat;

namespace reins {

/// What the file system says of a path, as far as it shows a change. All zeros for a path that is not there.
using Stamp = std::array<qint64, 5>;

Stamp stampOf(const struct stat &status);
Stamp stampAt(const QString &path);
bool isOfLink(const Stamp &stamp);
/// File times advance in ticks, so a file changed just now can change again and keep its stamp.
bool changedThisTick(const struct stat &status);

} // namespace reins
