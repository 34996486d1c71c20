#pragma once

#include "util/FileDescriptor.h"
#include "util/Result.h"
#include "workspace/Bubblewrap.h"

#include <QProcessEnvironment>

#include <array>
#include <memory>
#include <mutex>

namespace reins {

/// A running sandbox: the program reins-sandbox, which starts jobs within it. It ends with all its processes
/// when this object goes, or when Reins dies in any way. Safe on any thread; its functions block.
class Container
{
public:
    struct Setup
    {
        /// Nothing for one that confines nothing, and only sees to it that no process is left behind.
        std::optional<SandboxLayout> layout;
        /// That of another container, to be shared; -1 for none.
        int networkNamespace = -1;
        /// The `cgroup.procs` to join, if any.
        QString cgroupFile;
        /// Processes and threads together.
        int mostTasks = 4096;
    };

    struct Program
    {
        /// By its full path, with its arguments.
        QStringList command;
        QString folder;
        QProcessEnvironment environment;
    };

    static Result<std::shared_ptr<Container>> start(Setup setup);
    Container() = default;
    ~Container();
    Q_DISABLE_COPY_MOVE(Container)

    /// Gives the socket of the job's keeper. See InitProtocol.h.
    Result<FileDescriptor> spawn(const Program &program, std::array<int, 3> streams, bool onTerminal);
    /// A new TCP socket in the container's network. It is closed if that fails.
    FileDescriptor makeSocket(int family);
    [[nodiscard]] int networkNamespace() const { return m_network.get(); }

    [[nodiscard]] bool isAlive() const;
    /// Kills all its processes, without waiting for that.
    void kill() const;

private:
    std::mutex m_mutex;
    FileDescriptor m_socket;
    FileDescriptor m_network;
    int m_process = -1;
};

/// An open file in memory, to be read from its start.
FileDescriptor memoryFileOf(const QByteArray &bytes);

} // namespace reins
