#pragma once

#include "core/Chat.h"

#include <QJsonArray>

namespace reins {

/// Reads the events of the Responses API into a reply. Text is handed back for the caller to add, since it
/// may hold a stop word.
class ResponseItems
{
public:
    /// True of an event of that API, and of a whole response.
    static bool recognises(const QJsonObject &chunk);

    /// Gives the text that is new.
    QString read(const QJsonObject &chunk, ChatReply &reply);
    [[nodiscard]] bool ended() const { return m_ended; }

private:
    QString readEnd(const QJsonObject &response, ChatReply &reply);

    QJsonArray m_done;
    bool m_textStreamed = false;
    bool m_ended = false;
};

} // namespace reins
