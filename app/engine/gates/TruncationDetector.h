#pragma once

#include "chat/Model.h"

#include <QSet>

namespace reins {

/// A chat template with no place for tools leaves them out, and the count is then that of the messages alone.
bool lostItsTools(const ChatRequest &request, qint64 counted);

/// Notices, from its usage figures, a server that drops part of a long prompt and answers as if it had not.
class TruncationDetector
{
public:
    /// Give it each answered request with the server's count of it.
    bool wasCut(const ChatRequest &request, qint64 counted);
    /// What to tell the user. Empty if they have been told of this model.
    QString warning(const ChatRequest &request, qint64 counted, const Endpoint &endpoint);

private:
    struct Sample
    {
        QList<Message> messages;
        qint64 sent = 0;
        qint64 counted = 0;
    };

    /// By model and purpose, the request of the present conversation that the server counted highest.
    QHash<std::pair<QString, QString>, Sample> m_highest;
    QSet<QString> m_warned;
};

} // namespace reins
