#pragma once

#include "chat/Model.h"
#include "util/Async.h"

namespace reins {

/// Asks a server about its models: in its profile's way, or in every way at once if it has no
/// profile. It ends within seconds, and whatever goes wrong only leaves the facts empty.
Task<ServerFacts> askServerFacts(Endpoint endpoint, std::stop_token stop);

} // namespace reins
