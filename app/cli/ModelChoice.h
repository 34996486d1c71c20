#pragma once

#include "cli/Subcommand.h"
#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins::cli {

/// If the options name no model, chooses one of the server's and says so.
Task<Result<>> ensureModel(const Invocation &invocation, RunOptions &options);

} // namespace reins::cli
