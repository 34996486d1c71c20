#include "llm/SseParser.h"

#include <algorithm>
#include <utility>

namespace reins {

QList<SseEvent> SseParser::feed(QByteArrayView bytes)
{
    QList<SseEvent> events;
    while (!bytes.isEmpty()) {
        if (std::exchange(m_afterReturn, false) && bytes.front() == '\n')
            bytes = bytes.sliced(1);
        const auto *end = std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; });
        m_line.append(QByteArrayView(bytes.begin(), end));
        if (end == bytes.end())
            break;
        m_afterReturn = *end == '\r';
        bytes = QByteArrayView(end + 1, bytes.end());
        readLine(events);
        m_line.resize(0);
    }
    return events;
}

void SseParser::readLine(QList<SseEvent> &events)
{
    if (std::exchange(m_firstLine, false) && m_line.startsWith("\xEF\xBB\xBF"))
        m_line.remove(0, 3);
    if (m_line.isEmpty()) {
        m_event.data.chop(1);
        if (!m_event.data.isEmpty())
            events.append(m_event);
        m_event = {};
        return;
    }
    const qsizetype colon = m_line.indexOf(':');
    const QByteArrayView field = colon < 0 ? QByteArrayView(m_line) : QByteArrayView(m_line).first(colon);
    QByteArrayView value = colon < 0 ? QByteArrayView() : QByteArrayView(m_line).sliced(colon + 1);
    if (value.startsWith(' '))
        value = value.sliced(1);

    if (field == QByteArrayView("event")) {
        m_event.type = value.toByteArray();
    } else if (field == QByteArrayView("data")) {
        m_event.data.append(value).append('\n');
    } else if (field == QByteArrayView("error")) {
        // Not in the standard, but it is how older llama.cpp servers report a failure.
        m_event = {.type = "error", .data = value.toByteArray() + '\n'};
    }
}

} // namespace reins
