#pragma once

#include "engine/run/RunContext.h"

namespace reins {

/// Sentences for a model that means to finish: files that its task names and that are not there, and code
/// that it has left broken, untested or failing.
QStringList gapsInWork(const RunContext &run);

} // namespace reins
