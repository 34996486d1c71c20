#pragma once

#include "cli/Subcommand.h"
#include "trial/Trial.h"

#include <functional>

namespace reins::cli {

/// Makes the runs of a trial or a bisection, or those that the same command has left unmade, and then
/// reports. `opening` is said once they have begun.
Task<ExitStatus> runOrResume(const Invocation &invocation, trial::Trial trial, QString opening,
                             std::function<ExitStatus(const trial::Results &)> report);

} // namespace reins::cli
