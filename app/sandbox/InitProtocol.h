#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <span>

#include <sys/socket.h>

namespace reins::init {

// What Reins and the program reins-sandbox say to each other, over sockets that keep messages apart.

// NOLINTNEXTLINE(performance-enum-size): a message must have no padding.
enum class Kind : std::int32_t {
    /// The other side has gone.
    None,
    /// From the init, with its network namespace.
    Ready,
    /// To the init, with a socket for the job, its three streams, and a file with its folder, the number of
    /// its arguments, those, and its environment. Each ends in a zero byte. The value is 1 for a terminal.
    Spawn,
    /// To the init with an address family, and back with a socket of the sandbox's network.
    Socket,
    /// From a job's keeper. The kernel adds its process id.
    Begun,
    /// From the keeper, with the exit code: the program has ended, and has left other processes behind.
    Exited,
    /// The same once no process is left.
    Ended,
    /// To the keeper, which passes on SIGTERM. Closing the socket has it kill them all.
    Terminate,
};

struct Message
{
    Kind kind = Kind::None;
    std::int32_t value = 0;
};

inline constexpr std::size_t mostFiles = 5;

struct Received
{
    Message message;
    /// The receiver must close them. The rest are -1.
    std::array<int, mostFiles> files{-1, -1, -1, -1, -1};
    /// Only on a socket with SO_PASSCRED.
    int sender = 0;
};

using ControlBuffer = std::array<char, CMSG_SPACE(sizeof(int) * mostFiles) + CMSG_SPACE(sizeof(ucred))>;

inline bool send(int socket, Message message, std::span<const int> files = {})
{
    iovec data{&message, sizeof message};
    alignas(cmsghdr) ControlBuffer control{};
    msghdr header{.msg_iov = &data, .msg_iovlen = 1};
    if (!files.empty()) {
        header.msg_control = control.data();
        header.msg_controllen = CMSG_SPACE(files.size_bytes());
        const cmsghdr part{CMSG_LEN(files.size_bytes()), SOL_SOCKET, SCM_RIGHTS};
        std::memcpy(control.data(), &part, sizeof part);
        std::memcpy(&control.at(CMSG_LEN(0)), files.data(), files.size_bytes());
    }
    return sendmsg(socket, &header, MSG_NOSIGNAL) > 0;
}

inline Received receive(int socket)
{
    Received received;
    iovec data{&received.message, sizeof received.message};
    alignas(cmsghdr) ControlBuffer control{};
    msghdr header{
        .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
    ssize_t size = 0;
    while ((size = recvmsg(socket, &header, MSG_CMSG_CLOEXEC)) < 0 && errno == EINTR) {
    }
    if (size <= 0)
        return {};
    for (cmsghdr *part = CMSG_FIRSTHDR(&header); part != nullptr; part = CMSG_NXTHDR(&header, part)) {
        if (part->cmsg_type == SCM_RIGHTS)
            std::memcpy(received.files.data(), CMSG_DATA(part),
                        std::min(part->cmsg_len - CMSG_LEN(0), sizeof received.files));
        else if (part->cmsg_type == SCM_CREDENTIALS)
            std::memcpy(&received.sender, CMSG_DATA(part), sizeof received.sender);
    }
    return received;
}

} // namespace reins::init
