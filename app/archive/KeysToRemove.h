#pragma once

#include "journal/StoredRun.h"
#include "util/Redactor.h"

namespace reins {

constexpr QLatin1StringView removedKeyMark("[key removed]");

/// A shorter one is a stand-in such as "none".
constexpr qsizetype shortestKey = 8;

/// What a run's own options give away: passwords in its addresses, and the present values of the secret
/// variables that were granted to its code.
QStringList keysNamedBy(const StoredRun &run);

void addKeys(Redactor &redactor, const QStringList &keys);

} // namespace reins
