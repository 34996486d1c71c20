#include "cli/Terminal.h"

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

namespace reins::cli {

void openInputIfClosed()
{
    if (::fcntl(STDIN_FILENO, F_GETFD) < 0)
        ::open("/dev/null", O_RDONLY);
}

bool inputIsTerminal()
{
    return ::isatty(STDIN_FILENO) != 0;
}

bool errorsGoToTerminal()
{
    return ::isatty(STDERR_FILENO) != 0;
}

qintptr inputDescriptor()
{
    return STDIN_FILENO;
}

std::optional<QByteArray> readInput()
{
    std::array<char, 1 << 16> bytes{};
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count > 0)
        return QByteArray(bytes.data(), count);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return QByteArray();
    return std::nullopt;
}

HiddenTyping::HiddenTyping()
{
    termios before{};
    if (::tcgetattr(STDIN_FILENO, &before) != 0)
        return;
    termios hidden = before;
    hidden.c_lflag = (hidden.c_lflag & ~tcflag_t{ECHO}) | tcflag_t{ECHONL};
    ::tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    m_restore = [before] { ::tcsetattr(STDIN_FILENO, TCSANOW, &before); };
}

HiddenTyping::~HiddenTyping()
{
    if (m_restore)
        m_restore();
}

} // namespace reins::cli
