#pragma once

#include "chat/Model.h"

namespace reins {

/// The request with the dialect to try first for its model on this server, and the server's usual effort if
/// it has none. Api::Auto follows the server's profile and resources/apis.json.
ChatRequest addressedTo(const Endpoint &endpoint, Api choice, ChatRequest request);

/// Takes out of a dialect what its API never has.
void fitToApi(Dialect &dialect);

} // namespace reins
