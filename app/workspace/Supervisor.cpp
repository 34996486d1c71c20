#include "workspace/Supervisor.h"

#include "util/PathBytes.h"
#include "workspace/AfterFork.h"

#include <QFile>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <string_view>
#include <utility>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// What startSupervised() calls runs between fork and exec, so it may not allocate or take a lock.

namespace reins {

namespace {

constexpr int supervisorFailed = 126;

/// ThreadSanitizer wraps _exit(), and takes a lock that another thread may have held at the fork.
[[noreturn]] void exitAtOnce(int code)
{
    syscall(SYS_exit_group, code);
    std::unreachable();
}

void dieWithParent(pid_t parent, int signal)
{
    if (prctl(PR_SET_PDEATHSIG, signal) != 0 || getppid() != parent)
        exitAtOnce(supervisorFailed);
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
    std::ignore = signal(SIGPIPE, SIG_DFL);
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
                return exitCodeOf(status);
        }
    }
    return signalExitBase + SIGKILL;
}

/// Returns only in the process that goes on to become the program.
void splitOffSupervisor(pid_t reins, rlim_t memoryBytes)
{
    dieWithParent(reins, SIGTERM);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // The sanitizers wrap prctl(), and take a lock for this option.
    syscall(SYS_prctl, PR_SET_NAME, "supervisor");

    const pid_t supervisor = getpid();
    const pid_t program = _Fork();
    if (program < 0)
        exitAtOnce(supervisorFailed);
    if (program == 0) {
        prepareProgram(supervisor, memoryBytes);
        return;
    }
    const int exitCode = waitForProgram(program);
    kill(-program, SIGKILL);
    while (killChildren()) {
    }
    exitAtOnce(exitCode);
}

/// Strings in the form that execve() takes.
class ExecStrings
{
public:
    explicit ExecStrings(const QStringList &strings)
    {
        for (const QString &string : strings)
            m_bytes.append(pathToBytes(string));
        for (QByteArray &bytes : m_bytes)
            m_pointers.push_back(bytes.data());
        m_pointers.push_back(nullptr);
    }

    [[nodiscard]] char *const *data() const { return m_pointers.data(); }

private:
    QByteArrayList m_bytes;
    std::vector<char *> m_pointers;
};

/// Gives the supervisor's id, or -1 with errno set.
pid_t startSupervised(const ProcessRequest &request, std::array<int, 3> streams)
{
    const ExecStrings arguments(request.command);
    const ExecStrings environment(request.environment.toStringList());
    const QByteArray folder = QFile::encodeName(request.folder);
    const pid_t reins = getpid();

    // Blocked before the fork, so that none of our handlers ever runs in the supervisor.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (const pid_t supervisor = _Fork(); supervisor != 0) {
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
        return supervisor;
    }

    keepOnlyStreams(streams);
    splitOffSupervisor(reins, rlim_t(request.memoryBytes));
    if (folder.isEmpty() || chdir(folder.constData()) == 0)
        execve(*arguments.data(), arguments.data(), environment.data());
    for (const std::string_view part : {"The program could not be started: ", strerrordesc_np(errno)})
        std::ignore = write(STDERR_FILENO, part.data(), part.size());
    exitAtOnce(supervisorFailed);
}

} // namespace

Result<> Supervisor::start(const ProcessRequest &request, Streams streams)
{
    m_id = startSupervised(request, streams);
    return isStarted() ? Result<>() : failure(qt_error_string());
}

Result<Supervisor::Streams> Supervisor::startWithSockets(const ProcessRequest &request)
{
    Streams ours{-1, -1, -1};
    Streams theirs = ours;
    Result<> started;
    for (std::size_t i = 0; i < ours.size() && started; ++i) {
        std::array<int, 2> ends{-1, -1};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            started = failure(qt_error_string());
        ours.at(i) = ends[0];
        theirs.at(i) = ends[1];
    }
    if (started)
        started = start(request, theirs);
    std::ranges::for_each(theirs, close);
    if (started)
        return ours;
    std::ranges::for_each(ours, close);
    return failure(started.error());
}

void Supervisor::askProgramToEnd() const
{
    QFile children(QString("/proc/%1/task/%1/children").arg(m_id));
    if (!children.open(QFile::ReadOnly))
        return;
    if (const pid_t program = children.readAll().split(' ').value(0).toInt(); program > 1)
        kill(-program, SIGTERM);
}

void Supervisor::endAll() const
{
    if (isStarted())
        kill(m_id, SIGTERM);
}

void Supervisor::killItself() const
{
    if (isStarted())
        kill(m_id, SIGKILL);
}

int Supervisor::wait()
{
    int status = 0;
    while (isStarted() && waitpid(m_id, &status, 0) < 0 && errno == EINTR) {
    }
    m_id = -1;
    return exitCodeOf(status);
}

} // namespace reins
