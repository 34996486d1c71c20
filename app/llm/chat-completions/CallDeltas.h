#pragma once

#include "chat/Chat.h"

#include <QHash>

namespace reins::chat_completions {

/// Gathers the tool calls of a Chat Completions reply, and the fields that its server wants back.
class CallDeltas
{
public:
    /// Takes a choice of a stream's chunk, or of a whole reply.
    void read(const QJsonObject &choice, ChatReply &reply);
    /// Call at the end of the body.
    void finish(ChatReply &reply) const;

private:
    [[nodiscard]] qsizetype placeOf(const QJsonObject &delta, const QList<ToolCall> &calls) const;

    /// By the server's index, the place of the latest call that had it.
    QHash<int, qsizetype> m_places;
    QList<QJsonObject> m_reasoningDetails;
    QString m_reasoningContent;
    QJsonObject m_extraContent;
};

} // namespace reins::chat_completions
