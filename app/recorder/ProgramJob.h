#pragma once

#include "recorder/Routes.h"
#include "sandbox/Sandbox.h"

namespace reins {

/// Runs a program in the sandbox, where it reaches the recorder's port and holds no key. Beside the workspace
/// it sees the files that its command names, and the Python environments that they belong to. It blocks.
Result<JobResult> runInSandbox(Sandbox &sandbox, const Program &program, const Routes &routes, quint16 port,
                               std::chrono::seconds timeout, const std::stop_token &stop);

/// Why a program may fail there that works outside.
QString sandboxAdvice();

/// The full path of a program's first word. Empty if there is no such program.
QString findProgram(const Program &program, const QString &workingFolder);

} // namespace reins
