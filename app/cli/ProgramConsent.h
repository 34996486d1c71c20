#pragma once

#include "cli/Subcommand.h"
#include "options/RunOptions.h"

namespace reins::cli {

void addConsentArgument(QCommandLineParser &parser);
/// Shows the command of an imported recording, and asks whether it may run. The answer is kept with the run.
/// Any other run needs no consent.
Task<Result<>> obtainConsent(const Invocation &invocation, QString run);

} // namespace reins::cli
