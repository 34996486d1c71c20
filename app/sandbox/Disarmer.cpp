#include "sandbox/Disarmer.h"

#include "util/Folders.h"
#include "util/PathBytes.h"
#include "util/Tr.h"

#include <QDataStream>

#include <array>
#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace reins {

static auto disarmerFailure(int error)
{
    return failure(Tr::tr("The program reins-disarm does not run: %1.").arg(qt_error_string(error)));
}

Result<> Disarmer::standBy(const QList<GitGuard> &guards)
{
    if (m_process < 0 && guards.isEmpty())
        return {};
    if (const Result<> started = m_process < 0 ? start() : Result<>(); !started)
        return started;
    QByteArray bytes;
    QDataStream stream(&bytes, QIODeviceBase::WriteOnly);
    stream << guards;
    for (QByteArrayView left = bytes; !left.isEmpty();) {
        const ssize_t sent = send(m_socket, left.data(), size_t(left.size()), MSG_NOSIGNAL);
        if (const int error = errno; sent < 0 && error != EINTR) {
            stop();
            return disarmerFailure(error);
        }
        left = left.sliced(std::max<ssize_t>(sent, 0));
    }
    return {};
}

/// QProcess either needs an event loop to write to a program, or gives it no input.
Result<> Disarmer::start()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return disarmerFailure(errno);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    // In a session of its own, it is spared the signals that end Reins with its terminal or its job.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    QByteArray program = pathToBytes(helperProgram("reins-disarm"));
    const std::array<char *, 2> arguments{program.data(), nullptr};
    pid_t process = -1;
    const int error = posix_spawn(&process, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return disarmerFailure(error);
    }
    m_process = process;
    m_socket = ends[0];
    return {};
}

void Disarmer::stop()
{
    if (m_process < 0)
        return;
    kill(m_process, SIGKILL);
    while (waitpid(m_process, nullptr, 0) < 0 && errno == EINTR) {
    }
    close(m_socket);
    m_process = m_socket = -1;
}

} // namespace reins
