#pragma once

#include <QByteArray>
#include <QList>

namespace reins {

struct SseEvent
{
    /// Empty for an ordinary message.
    QByteArray type;
    QByteArray data;

    bool operator==(const SseEvent &) const = default;
};

/// Reads server-sent events from bytes that may be split anywhere. Comments and empty events are left out.
class SseParser
{
public:
    /// The events that these bytes complete.
    QList<SseEvent> feed(QByteArrayView bytes);
    /// At the end of the stream: an event that lacks only its blank line.
    QList<SseEvent> finish() { return feed("\n\n\n"); }

private:
    void readLine(QList<SseEvent> &events);

    QByteArray m_line;
    SseEvent m_event;
    bool m_afterReturn = false;
    bool m_firstLine = true;
};

} // namespace reins
