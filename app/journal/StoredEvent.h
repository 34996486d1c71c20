#pragma once

#include "events/Event.h"

namespace reins {

/// An event as a journal or an exported run has it. Code that copies a run keeps this form, and so loses no
/// field; code that wants to know what happened decodes it.
struct StoredEvent
{
    [[nodiscard]] Event decoded() const
    {
        Event event = Event::fromJson(type, data);
        event.seq = seq;
        event.step = step;
        event.time = time;
        return event;
    }
    [[nodiscard]] bool isRequest() const
    {
        return type == EventType::Request || type == EventType::RequestEdited;
    }

    qint64 seq = 0;
    int step = 1;
    EventType type = EventType::Note;
    qint64 time = 0;
    QJsonObject data;
    /// What is read only on demand, such as a request's messages.
    QJsonObject detail;
};

} // namespace reins
