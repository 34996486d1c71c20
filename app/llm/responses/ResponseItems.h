#pragma once

#include "llm/Protocol.h"

#include <QJsonArray>

namespace reins::responses {

/// Reads the events of the Responses API into a reply.
class ResponseItems : public ChunkReader
{
public:
    [[nodiscard]] std::optional<QJsonValue> errorIn(const QJsonObject &chunk) const override;
    Progress read(const QJsonObject &chunk, ChatReply &reply, const AddText &addText) override;
    [[nodiscard]] bool wasReply(const QJsonObject & /*body*/) const override { return m_ended; }

private:
    // These give the text that is new.
    QString readEvent(const QJsonObject &chunk, ChatReply &reply);
    QString readEnd(const QJsonObject &response, ChatReply &reply);

    QJsonArray m_done;
    bool m_textStreamed = false;
    bool m_ended = false;
};

} // namespace reins::responses
