#pragma once

#include <QByteArrayList>
#include <QJsonObject>

#include <functional>

namespace reins {

/// Stores the exact bytes of the requests of one conversation. Each is cut into pieces, and those that the
/// one before it has too are only referred to, so the journal grows with what is new, wherever that stands.
class BodyChain
{
public:
    /// The stored form of a body that is about to become event `seq`.
    QJsonObject store(const QByteArray &body, qint64 seq);

private:
    QByteArrayList m_pieces;
    qint64 m_seq = 0;
};

/// Empty if the event has none.
QByteArray readStoredBody(qint64 seq, const std::function<QJsonObject(qint64 seq)> &storedForm);

} // namespace reins
