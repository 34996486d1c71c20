#include "sandbox/Container.h"

#include "sandbox/InitProtocol.h"
#include "util/Folders.h"
#include "util/PathBytes.h"
#include "util/Tr.h"

#include <QFileInfo>
#include <QScopeGuard>
#include <QStandardPaths>

#include <csignal>

#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace reins {

namespace {

struct SocketPair
{
    SocketPair()
    {
        std::array<int, 2> ends{-1, -1};
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
        ours = FileDescriptor(ends[0]);
        theirs = FileDescriptor(ends[1]);
    }

    FileDescriptor ours;
    FileDescriptor theirs;
};

QStringList commandOfContainer(Container::Setup setup)
{
    const QString program = helperProgram("reins-sandbox");
    const bool joins = setup.networkNamespace >= 0;
    QStringList command{program, "enter", setup.cgroupFile, joins ? QString("join") : QString()};
    if (!setup.layout)
        return command << program << "init" << "0";
    const QString inside = "/run/reins/reins-sandbox";
    setup.layout->mounts.append({Mount::Kind::ReadOnly, QFileInfo(program).canonicalFilePath(), inside});
    setup.layout->diesWithParent = false;
    setup.layout->network = setup.layout->network || joins;
    command << QStandardPaths::findExecutable("bwrap") << "--as-pid-1";
    // The namespace that owns the network may know the user as root.
    if (joins)
        command << "--unshare-user" << "--uid" << QString::number(getuid()) << "--gid"
                << QString::number(getgid());
    return command << bubblewrapArguments(*setup.layout) << inside << "init"
                   << QString::number(setup.mostTasks);
}

/// Unlike a Supervisor, it outlives the calling thread. Gives -1 with errno set if it fails.
pid_t spawnDetached(const QStringList &command, const QList<int> &files)
{
    QByteArrayList words;
    std::ranges::transform(command, std::back_inserter(words), pathToBytes);
    std::vector<char *> arguments;
    for (QByteArray &word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    for (int number = 0; const int file : files)
        posix_spawn_file_actions_adddup2(&actions, file, number++);
    sigset_t set;
    sigemptyset(&set);
    posix_spawnattr_setsigmask(&attributes, &set);
    sigfillset(&set);
    posix_spawnattr_setsigdefault(&attributes, &set);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    pid_t process = -1;
    const int error =
        posix_spawn(&process, arguments.front(), &actions, &attributes, arguments.data(), &arguments.back());
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = error;
    return error == 0 ? process : -1;
}

bool isReadableWithin(int file, int milliseconds)
{
    pollfd watched{file, POLLIN, 0};
    int ready = 0;
    while ((ready = poll(&watched, 1, milliseconds)) < 0 && errno == EINTR) {
    }
    return ready > 0;
}

constexpr int initPatienceMs = 60'000;

} // namespace

FileDescriptor memoryFileOf(const QByteArray &bytes)
{
    FileDescriptor file(memfd_create("reins", MFD_CLOEXEC));
    return pwrite(file.get(), bytes.constData(), bytes.size(), 0) == bytes.size() ? std::move(file)
                                                                                  : FileDescriptor();
}

Result<std::shared_ptr<Container>> Container::start(Setup setup)
{
    SocketPair sockets;
    const FileDescriptor errors = memoryFileOf({});
    QList<int> files{sockets.theirs.get(), errors.get(), errors.get()};
    if (setup.networkNamespace >= 0)
        files.append(setup.networkNamespace);
    auto container = std::make_shared<Container>();
    container->m_process = spawnDetached(commandOfContainer(std::move(setup)), files);
    if (container->m_process < 0)
        return failure(Tr::tr("The program reins-sandbox could not be started: %1.").arg(qt_error_string()));
    sockets.theirs = FileDescriptor();
    container->m_socket = std::move(sockets.ours);
    const int socket = container->m_socket.get();
    const init::Received ready =
        isReadableWithin(socket, initPatienceMs) ? init::receive(socket) : init::Received();
    container->m_network = FileDescriptor(ready.files[0]);
    if (ready.message.kind == init::Kind::Ready)
        return container;
    QByteArray said(2048, '\0');
    said.resize(std::max<ssize_t>(0, pread(errors.get(), said.data(), said.size(), 0)));
    return failure(Tr::tr("The sandbox could not be set up. %1").arg(QString::fromUtf8(said).trimmed()));
}

Container::~Container()
{
    kill();
    while (m_process > 0 && waitpid(m_process, nullptr, 0) < 0 && errno == EINTR) {
    }
}

Result<FileDescriptor> Container::spawn(const Program &program, std::array<int, 3> streams, bool onTerminal)
{
    QByteArray words;
    for (const QString &word : QStringList{program.folder, QString::number(program.command.size())}
                                   + program.command + program.environment.toStringList())
        words += pathToBytes(word).replace('\0', "") + '\0';
    const FileDescriptor description = memoryFileOf(words);
    SocketPair sockets;
    const int on = 1;
    setsockopt(sockets.ours.get(), SOL_SOCKET, SO_PASSCRED, &on, sizeof on);
    const std::array files{sockets.theirs.get(), streams[0], streams[1], streams[2], description.get()};
    if (!init::send(m_socket.get(), {init::Kind::Spawn, onTerminal ? 1 : 0}, files))
        return failure(
            Tr::tr("%1 could not be started: %2.").arg(program.command.value(0), qt_error_string()));
    return std::move(sockets.ours);
}

FileDescriptor Container::makeSocket(int family)
{
    const std::scoped_lock lock(m_mutex);
    if (!init::send(m_socket.get(), {init::Kind::Socket, family})
        || !isReadableWithin(m_socket.get(), initPatienceMs))
        return {};
    return FileDescriptor(init::receive(m_socket.get()).files[0]);
}

bool Container::isAlive() const
{
    pollfd watched{m_socket.get(), POLLRDHUP, 0};
    return poll(&watched, 1, 0) <= 0;
}

void Container::kill() const
{
    shutdown(m_socket.get(), SHUT_RDWR);
}

} // namespace reins
