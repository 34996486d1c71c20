#pragma once

#include "chat/Exchange.h"
#include "chat/Model.h"

namespace reins {

/// The exchange with this outcome and its cost. Where the server gave no usage, it is our own count.
Exchange settled(Exchange exchange, ChatResult result, const ModelInfo &model);

} // namespace reins
