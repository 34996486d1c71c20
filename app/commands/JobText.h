#pragma once

#include "agent/Command.h"
#include "sandbox/Sandbox.h"

namespace reins {

CommandClass classOfCode(const SandboxPolicy &policy);

/// What the model is told of a job: how it stands, what it printed, and what the sandbox had to do with a
/// failure. The remark follows the exit code. It blocks.
CommandResult describeJob(const JobResult &result, const Job &job, const Sandbox &sandbox,
                          const QString &remark = {});

} // namespace reins
