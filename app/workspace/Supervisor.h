#pragma once

#include "workspace/Process.h"

#include <array>

namespace reins {

/// A small process above a program, so that nothing which the program starts can be left behind, not even a
/// daemon. It kills the whole tree when the program ends, on endAll(), and when the thread that started it
/// dies; then it exits with the program's code. Whoever starts one must wait() for it.
///
/// QProcess cannot do this: it may use vfork(), which holds the caller until the child execs, and a
/// supervisor never does.
class Supervisor
{
public:
    /// Descriptors for standard input, output and error.
    using Streams = std::array<int, 3>;

    /// The program gets no terminal, and no open file but these. A failure is the system's reason.
    Result<> start(const ProcessRequest &request, Streams streams);
    /// The same with a new socket for each stream. Gives our ends, which the caller must close.
    Result<Streams> startWithSockets(const ProcessRequest &request);

    /// From a start until wait().
    [[nodiscard]] bool isStarted() const { return m_id > 0; }
    /// Gives the program a chance to tidy up.
    void askProgramToEnd() const;
    void endAll() const;
    /// For a supervisor that does not answer to endAll().
    void killItself() const;
    /// Blocks until it has exited, and gives the exit code as a shell would.
    int wait();

private:
    int m_id = -1;
};

} // namespace reins
