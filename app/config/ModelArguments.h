#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins {

class ArgumentReader;

/// The options that say which server and models a run has. A mistake is the failure, or else left with the
/// reader.
Result<> readModelArguments(ArgumentReader &reader, RunOptions &options, bool isNewRun);

} // namespace reins
