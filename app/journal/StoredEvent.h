#pragma once

#include "events/Event.h"

namespace reins {

/// A JSON object as compact text, which takes a quarter of the memory. A copy of a long run holds many.
class StoredJson
{
public:
    StoredJson() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): it stands for the object.
    StoredJson(const QJsonObject &object);
    static StoredJson ofText(QByteArray text);

    [[nodiscard]] const QByteArray &text() const { return m_text; }
    [[nodiscard]] bool isEmpty() const { return m_text == "{}"; }
    /// Throws StorageError if the text is damaged.
    [[nodiscard]] QJsonObject object() const;
    bool operator==(const StoredJson &) const = default;

private:
    QByteArray m_text = QByteArrayLiteral("{}");
};

/// An event as a journal or an exported run has it. Code that copies a run keeps this form, and so loses no
/// field; code that wants to know what happened decodes it.
struct StoredEvent
{
    [[nodiscard]] Event decoded() const
    {
        Event event = Event::fromJson(type, data.object());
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
    StoredJson data;
    /// What is read only on demand, such as a request's messages.
    StoredJson detail;
};

} // namespace reins
