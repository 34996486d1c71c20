#pragma once

#include "chat/Chat.h"
#include "util/JsonWriter.h"

#include <QCache>

#include <functional>

namespace reins {

/// Stores each request as a parent, the number of messages it shares with that parent, and the rest, so that
/// the journal grows with what is new and not with what is sent.
class RequestChain
{
public:
    /// The stored form of a request that is about to become event `seq`. Those with lasting edits are kept
    /// `apart`: they resemble each other, but may share nothing with the proposals between them.
    JsonWriter store(const ChatRequest &request, qint64 seq, bool apart = false);

private:
    struct Previous
    {
        QList<Message> messages;
        /// For each message, the event that holds its text.
        QList<qint64> origins;
        QByteArray schema;
        qint64 schemaOrigin = 0;
    };
    /// By purpose, so that a summary between two steps does not part them.
    QHash<std::pair<QString, bool>, Previous> m_previous;
    /// The latest list of tools, and the event that holds it.
    QList<Tool> m_tools;
    qint64 m_toolsOrigin = 0;
};

ChatRequest readStoredRequest(qint64 seq, const std::function<QJsonObject(qint64)> &storedForm);

/// Reads the messages of many requests, in about their order. What they share is read once, and only the
/// latest are kept in memory.
class MessageReader
{
public:
    explicit MessageReader(std::function<QJsonObject(qint64 seq)> storedForm);

    QList<Message> of(qint64 seq);

private:
    std::function<QJsonObject(qint64)> m_storedForm;
    QCache<qint64, QList<Message>> m_recent;
};

} // namespace reins
