#pragma once

#include "workspace/Process.h"

#include <array>

#include <sys/types.h>

namespace reins {

/// A shell's exit code for a status from waitpid().
int exitCodeOf(int status);

/// Starts a program below a small supervising process, so that nothing it starts can be left behind, not even
/// a daemon. The supervisor kills the whole tree when the program ends, on SIGTERM, and when the calling
/// thread dies; then it exits with the program's code. The program gets no terminal, and no open file but
/// `streams`.
///
/// Gives the supervisor's id, or -1 with errno set. QProcess cannot do this: it may use vfork(), which holds
/// the caller until the child execs, and a supervisor never does.
pid_t startSupervised(const ProcessRequest &request, std::array<int, 3> streams);

} // namespace reins
