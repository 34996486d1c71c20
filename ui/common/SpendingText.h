#pragma once

#include "events/Spending.h"

namespace reins {

/// A token count, with ≈ before an estimate.
QString tokenText(qint64 tokens, bool exact);
/// Such as "1,200 tokens (800 cached)".
QString tokensSpentText(const Spending &spent);
QString costSpentText(const Spending &spent);
/// Both of those.
QString spendingText(const Spending &spent);

/// The share of a prompt that came from the cache, without a per cent sign.
QString cachedPercentText(const Usage &usage);

} // namespace reins
