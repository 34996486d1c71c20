#include "cli/LineReader.h"

#include "cli/Console.h"
#include "core/Tr.h"

#include <array>
#include <cerrno>
#include <unistd.h>

namespace reins::cli {

LineReader::LineReader()
    : m_notifier(QSocketNotifier::Read)
{
    m_notifier.setSocket(STDIN_FILENO);
}

Task<std::optional<QString>> LineReader::next(std::stop_token stop)
{
    while (!m_buffer.contains('\n') && !m_ended && !stop.stop_requested()) {
        Completion<bool> woken;
        const QObject owner;
        const std::stop_callback onStop(stop, [&woken] { woken.complete(true); });
        QObject::connect(&m_notifier, &QSocketNotifier::activated, &owner, [this, &woken] {
            m_notifier.setEnabled(false);
            readAvailable();
            woken.complete(true);
        });
        m_notifier.setEnabled(true);
        co_await woken.future();
        m_notifier.setEnabled(false);
    }
    if (m_buffer.isEmpty() || stop.stop_requested())
        co_return std::nullopt;
    const qsizetype end = m_buffer.contains('\n') ? m_buffer.indexOf('\n') : m_buffer.size();
    QString line = QString::fromUtf8(m_buffer.first(end)).trimmed();
    m_buffer.remove(0, end + 1);
    co_return line;
}

void LineReader::readAvailable()
{
    constexpr qsizetype longestLine = 1 << 20;
    std::array<char, 1 << 16> bytes{};
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count > 0)
        m_buffer.append(bytes.data(), count);
    else
        m_ended = count == 0 || (errno != EINTR && errno != EAGAIN);
    if (m_buffer.size() > longestLine && !m_buffer.contains('\n')) {
        Console::complain(Tr::tr("A line of input is longer than 1 MiB, so no more is read."));
        m_buffer.clear();
        m_ended = true;
    }
}

} // namespace reins::cli
