#pragma once

#include "chat/Chat.h"

#include <QHash>

namespace reins {

/// Sorts a program's requests into conversations, and finds what is new in each.
class Conversations
{
public:
    struct Turn
    {
        /// From 1.
        qsizetype conversation = 1;

        /// The calls that it answers for the first time, each with its result.
        QList<std::pair<ToolCall, QString>> results;
        /// What the program or its user says anew.
        QString message;
    };

    Turn add(const ChatRequest &request);
    void noteCalls(qsizetype conversation, const QList<ToolCall> &calls);
    /// Those whose result no request has held.
    QList<ToolCall> takeUnanswered();
    [[nodiscard]] bool hasUnanswered() const { return !m_open.isEmpty(); }

private:
    struct OpenCall
    {
        qsizetype conversation = 1;
        ToolCall call;
    };

    [[nodiscard]] std::optional<qsizetype> conversationOf(const ChatRequest &request,
                                                          const QList<size_t> &words) const;

    /// For each conversation, a hash of the words of each message in its latest request.
    QList<QList<size_t>> m_latest;
    QList<OpenCall> m_open;
};

} // namespace reins
