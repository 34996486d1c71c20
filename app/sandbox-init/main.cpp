// reins-sandbox enter CGROUP_FILE NAMESPACE PROGRAM...  joins a cgroup and a network, and becomes the program
// reins-sandbox init MOST_TASKS                         starts jobs for Reins until standard input closes

#include "sandbox/InitProtocol.h"
#include "workspace/AfterFork.h"

#include <string>
#include <tuple>
#include <vector>

#include <linux/nsfs.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>

namespace reins::init {
namespace {

/// Where `enter` finds the namespace.
constexpr int fourthFile = 3;

[[noreturn]] void fail(const std::string &what)
{
    constexpr int cannotExecute = 126;
    const std::string line = what + ": " + strerrordesc_np(errno) + '\n';
    std::ignore = write(STDERR_FILENO, line.data(), line.size());
    _exit(cannotExecute);
}

std::string contentOf(int file)
{
    std::string content(static_cast<std::size_t>(std::max<off_t>(0, lseek(file, 0, SEEK_END))), '\0');
    std::ignore = pread(file, content.data(), content.size(), 0);
    return content;
}

[[noreturn]] void becomeProgram(const Received &job)
{
    std::string description = contentOf(job.files[4]);
    std::vector<char *> words;
    for (std::size_t start = 0; start < description.size(); start = description.find('\0', start) + 1)
        words.push_back(&description[start]);
    const std::size_t environment = 3 + std::stoul(words.at(1));
    words.insert(words.begin() + static_cast<std::ptrdiff_t>(environment) - 1, nullptr);
    words.push_back(nullptr);

    setsid();
    keepOnlyStreams({job.files[1], job.files[2], job.files[3]});
    if (job.message.value == 1)
        ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (chdir(words[0]) == 0)
        execve(words[2], &words[2], &words[environment]);
    fail("The program could not be started");
}

/// Stands above one program. Whatever that leaves behind becomes its child, so it knows when all have ended.
[[noreturn]] void keep(const Received &job)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    std::ignore = signal(SIGCHLD, SIG_DFL);
    const pid_t program = fork();
    if (program == 0)
        becomeProgram(job);
    const int socket = job.files[0];
    for (const int file : {STDIN_FILENO, job.files[1], job.files[2], job.files[3], job.files[4]})
        close(file);
    send(socket, {Kind::Begun});

    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    std::array<pollfd, 2> watched{{{socket, POLLIN, 0}, {signalfd(-1, &children, SFD_NONBLOCK), POLLIN, 0}}};
    int exitCode = signalExitBase + SIGKILL;
    for (pid_t ended = program < 0 ? -1 : 0; ended >= 0;) {
        poll(watched.data(), watched.size(), -1);
        if (watched[0].revents != 0 && receive(socket).message.kind != Kind::Terminate) {
            kill(-program, SIGKILL);
            while (killChildren()) {
            }
        } else if (watched[0].revents != 0) {
            kill(-program, SIGTERM);
        }
        signalfd_siginfo unused{};
        std::ignore = read(watched[1].fd, &unused, sizeof unused);
        bool programEnded = false;
        for (int status = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            programEnded = programEnded || ended == program;
            exitCode = ended == program ? exitCodeOf(status) : exitCode;
        }
        if (programEnded && ended == 0)
            send(socket, {Kind::Exited, exitCode});
    }
    send(socket, {Kind::Ended, exitCode});
    _exit(0);
}

void answer(const Received &request)
{
    if (request.message.kind == Kind::Socket) {
        const int made = socket(request.message.value, SOCK_STREAM, 0);
        send(STDIN_FILENO, {Kind::Socket}, std::span(&made, made < 0 ? 0 : 1));
        close(made);
    } else if (fork() == 0) {
        keep(request);
    }
    std::ranges::for_each(request.files, close);
}

/// In a sandbox it is process 1, which no code there can signal, and whose end takes all the others along.
[[noreturn]] void serve(rlim_t mostTasks)
{
    const rlimit noCoreFile{0, 0};
    const rlimit tasks{mostTasks, mostTasks};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    if (getpid() == 1)
        setrlimit(RLIMIT_NPROC, &tasks);
    const int network = open("/proc/self/ns/net", O_RDONLY);
    // Code has our user id, and could otherwise take over our sockets.
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::ignore = signal(SIGCHLD, SIG_IGN);
    send(STDIN_FILENO, {Kind::Ready}, std::span(&network, network < 0 ? 0 : 1));
    close(network);
    for (Received request; (request = receive(STDIN_FILENO)).message.kind != Kind::None;)
        answer(request);
    std::ignore = signal(SIGCHLD, SIG_DFL);
    while (getpid() != 1 && killChildren()) {
    }
    _exit(0);
}

[[noreturn]] void enter(const char *cgroupFile, bool joinsNetwork, char **command)
{
    // Without the cgroup, Reins still watches the limits itself.
    if (const int file = open(cgroupFile, O_WRONLY); file >= 0)
        std::ignore = write(file, "0", 1);
    // Only the owner of a network may join it.
    if (joinsNetwork) {
        setns(ioctl(fourthFile, NS_GET_USERNS), CLONE_NEWUSER);
        if (setns(fourthFile, CLONE_NEWNET) != 0)
            fail("The run's network cannot be joined");
    }
    keepOnlyStreams({STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO});
    execv(*command, command);
    fail(*command);
}

} // namespace
} // namespace reins::init

int main(int count, char **given)
{
    const std::span arguments(given, static_cast<std::size_t>(count));
    const std::string_view mode = count > 1 ? arguments[1] : "";
    if (mode == "enter" && count > 4)
        reins::init::enter(arguments[2], *arguments[3] != '\0', &arguments[4]);
    if (mode == "init" && count == 3)
        reins::init::serve(std::strtoul(arguments[2], nullptr, 10));
    return 2;
}
