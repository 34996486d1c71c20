#pragma once

#include "web/Fetch.h"
#include "web/Search.h"

namespace reins {

inline constexpr QLatin1StringView blockedAsAutomated("It blocked the search as automated.");

// Each reads one service's response, of any status. Finding nothing is not a failure.
Result<Findings> readDuckDuckGoReply(const Fetched &response);
Result<Findings> readWikipediaReply(const Fetched &response);
Result<Findings> readSearXngReply(const Fetched &response);
Result<Findings> readBraveReply(const Fetched &response);
Result<Findings> readSerpApiReply(const Fetched &response);

} // namespace reins
