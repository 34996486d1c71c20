#include "workspace/Supervisor.h"

#include <array>
#include <charconv>
#include <csignal>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// All but supervise() runs between fork and exec, so it may not allocate or take a lock.

namespace reins {

namespace {

constexpr int supervisorFailed = 126;

void dieWithParent(pid_t parent, int signal)
{
    if (prctl(PR_SET_PDEATHSIG, signal) != 0 || getppid() != parent)
        _exit(supervisorFailed);
}

void prepareProgram(pid_t supervisor, rlim_t memoryBytes)
{
    dieWithParent(supervisor, SIGKILL);
    setpgid(0, 0);
    // RLIMIT_AS would also count address space that is merely reserved, which Java, Go and Node do by the
    // GiB.
    const rlimit memory{memoryBytes, memoryBytes};
    const rlimit noCoreFile{0, 0};
    if (memoryBytes > 0)
        setrlimit(RLIMIT_DATA, &memory);
    setrlimit(RLIMIT_CORE, &noCoreFile);
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// The program's exit code, once it has ended or we are told to end it.
int waitForProgram(pid_t program)
{
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    while (sigwaitinfo(&wanted, nullptr) != SIGTERM) {
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == program)
                return WIFEXITED(status) ? WEXITSTATUS(status) : signalExitBase + WTERMSIG(status);
        }
    }
    return signalExitBase + SIGKILL;
}

/// Kills one generation. Its orphans become our children, since we are their subreaper.
bool killChildren()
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

void closeEveryFile()
{
    if (close_range(0, ~0U, 0) == 0)
        return;
    // Kernels before 5.9, and containers that filter the call.
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    for (rlim_t file = 0; file < std::min<rlim_t>(files.rlim_cur, 1U << 16U); ++file)
        close(int(file));
}

/// Returns only in the process that goes on to become the program.
void splitOffSupervisor(pid_t reins, rlim_t memoryBytes)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    dieWithParent(reins, SIGTERM);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "supervisor");

    const pid_t supervisor = getpid();
    const pid_t program = _Fork();
    if (program < 0)
        _exit(supervisorFailed);
    if (program == 0) {
        prepareProgram(supervisor, memoryBytes);
        return;
    }
    closeEveryFile();
    const int exitCode = waitForProgram(program);
    kill(-program, SIGKILL);
    while (killChildren()) {
    }
    _exit(exitCode);
}

} // namespace

void supervise(QProcess &process, qint64 memoryBytes)
{
    process.setChildProcessModifier(
        [reins = getpid(), memoryBytes] { splitOffSupervisor(reins, rlim_t(memoryBytes)); });
}

} // namespace reins
