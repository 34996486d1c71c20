#pragma once

#include "engine/run/RunContext.h"

namespace reins {

/// Journals what the agent is told of its project, as a run starts or resumes. Instructions that an agent
/// wrote are first put to the user.
Task<> readProject(RunContext &run);

} // namespace reins
