#pragma once

#include "chat/Chat.h"
#include "events/Event.h"

#include <QHash>

namespace reins {

/// Tells a run's requests apart. The events and holds of one request share it.
QString requestKey(int step, const EffectKey &effect);

struct RequestRow
{
    QString key;
    int step = 1;
    EffectKey effect;
    QString purpose;
    /// As proposed, and as it was sent.
    QString model;
    QString sentModel;
    int tokens = 0;
    bool exactTokens = false;
    /// The server's tokens for each one that was estimated.
    double tokenScale = 1;
    /// The run's window at the time.
    int contextWindow = 0;
    qint64 proposedSeq = 0;
    /// 0 when it went out as proposed.
    qint64 editedSeq = 0;
    /// The sentSeq() of the last request with this purpose; 0 for the first.
    qint64 previousSeq = 0;
    /// As it came, and as the user edited it.
    std::optional<ReplyEvent> reply;
    std::optional<ReplyEvent> editedReply;

    [[nodiscard]] qint64 sentSeq() const { return editedSeq > 0 ? editedSeq : proposedSeq; }
};

/// A run's requests, oldest first, built from its events. The messages stay in the journal.
class RequestIndex
{
public:
    /// Gives the row that it added or changed, or -1. Passes over events that it has seen.
    int add(const Event &event);

    [[nodiscard]] const QList<RequestRow> &rows() const { return m_rows; }
    /// -1 when there is none.
    [[nodiscard]] int rowOf(const QString &key) const { return m_rowOfKey.value(key, -1); }
    [[nodiscard]] int rowOfSeq(qint64 seq) const { return m_rowOfSeq.value(seq, -1); }

private:
    void addRow(const Event &event, const RequestEvent &request);

    QList<RequestRow> m_rows;
    QHash<QString, int> m_rowOfKey;
    QHash<qint64, int> m_rowOfSeq;
    QHash<QString, int> m_lastRowOfPurpose;
    qint64 m_lastSeq = 0;
    int m_contextWindow = 0;
};

/// In the dialect that the server finally took, if a reply tells it.
ChatRequest asSent(ChatRequest request, const std::optional<ReplyEvent> &reply);

/// A recorded program's first conversation has the purpose "step", and each further one its own.
QString purposeOfConversation(qsizetype number);
/// Whether a call with this purpose is the one that a step begins with.
bool opensStep(const QString &purpose);

} // namespace reins
