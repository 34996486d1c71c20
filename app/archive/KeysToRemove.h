#pragma once

#include "journal/StoredRun.h"
#include "util/Redactor.h"

namespace reins {

constexpr QLatin1StringView removedKeyMark("[key removed]");

/// The value of each variable that is named like a key, which covers every provider's and those that MCP
/// servers and custom commands are given, and the password of each address.
QStringList keysInEnvironment();

/// What a run's own options give away: passwords in its addresses, and the present values of the variables
/// granted to its code whose names speak of a secret.
QStringList keysNamedBy(const StoredRun &run);

/// One of under 8 characters is a stand-in such as "none", and is left.
Redactor redactorOfKeys(const QStringList &keys);

} // namespace reins
