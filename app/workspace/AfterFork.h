#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace reins {

// These neither allocate nor take a lock, so they are safe between fork and exec.

inline constexpr int signalExitBase = 128;

inline int exitCodeOf(int status)
{
    return WIFEXITED(status) ? WEXITSTATUS(status) : signalExitBase + WTERMSIG(status);
}

/// Kills one generation. Its orphans become our children, since we are their subreaper.
inline bool killChildren()
{
    std::array<char, 4096> list{};
    const int file = open("/proc/thread-self/children", O_RDONLY);
    const char *end = list.data() + std::max<ssize_t>(0, read(file, list.data(), list.size()));
    close(file);
    bool killedAny = false;
    for (const char *next = list.data(); next < end;) {
        pid_t child = 0;
        next = std::from_chars(next, end, child).ptr;
        // A number with no space after it was cut off by the end of the buffer.
        if (next++ < end && child > 0 && kill(child, SIGKILL) == 0) {
            waitpid(child, nullptr, 0);
            killedAny = true;
        }
    }
    return killedAny;
}

inline void keepOnlyStreams(std::array<int, 3> streams)
{
    constexpr int firstOther = STDERR_FILENO + 1;
    // Out of the way first, in case one of them has a standard stream's number.
    for (int &stream : streams)
        stream = fcntl(stream, F_DUPFD, firstOther);
    for (int number = 0; const int stream : streams)
        dup2(stream, number++);
    if (close_range(firstOther, ~0U, 0) == 0)
        return;
    // Kernels before 5.9, and containers that filter the call.
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    for (rlim_t file = firstOther; file < std::min<rlim_t>(files.rlim_cur, 1U << 16U); ++file)
        close(int(file));
}

} // namespace reins
