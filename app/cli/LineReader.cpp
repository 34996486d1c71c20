#include "cli/LineReader.h"

#include "cli/Console.h"
#include "cli/Terminal.h"
#include "util/Tr.h"

namespace reins::cli {

LineReader::LineReader()
    : m_notifier(QSocketNotifier::Read)
{
    m_notifier.setSocket(inputDescriptor());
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
    const std::optional<QByteArray> bytes = readInput();
    m_ended = !bytes;
    m_buffer += bytes.value_or(QByteArray());
    if (m_buffer.size() > longestLine && !m_buffer.contains('\n')) {
        Console::complain(Tr::tr("A line of input is longer than 1 MiB, so no more is read."));
        m_buffer.clear();
        m_ended = true;
    }
}

} // namespace reins::cli
