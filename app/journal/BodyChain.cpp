#include "journal/BodyChain.h"

#include <QHash>
#include <QJsonArray>

namespace reins {

/// After each member of a list of objects, and at each line of a long text.
static QByteArrayList piecesOfBody(const QByteArray &body)
{
    constexpr qsizetype shortest = 200;
    QByteArrayList pieces;
    qsizetype start = 0;
    for (qsizetype end = 2; end < body.size(); ++end) {
        const QByteArrayView last(body.constData() + end - 2, 2);
        if (last == "}," || (last == "\\n" && end - start >= shortest)) {
            pieces.append(body.sliced(start, end - start));
            start = end;
        }
    }
    pieces.append(body.sliced(start));
    return pieces;
}

QJsonObject BodyChain::store(const QByteArray &body, qint64 seq)
{
    const QByteArrayList earlier = std::exchange(m_pieces, piecesOfBody(body));
    QHash<QByteArray, qsizetype> places;
    for (qsizetype place = earlier.size() - 1; place >= 0; --place)
        places.insert(earlier[place], place);
    // Each part is a new piece, or the start and length of a stretch of earlier ones.
    QJsonArray parts;
    for (qsizetype at = 0, next = 0; at < m_pieces.size();) {
        const qsizetype start =
            earlier.value(next) == m_pieces[at] ? next : places.value(m_pieces[at], earlier.size());
        qsizetype count = 0;
        while (start + count < earlier.size() && at + count < m_pieces.size()
               && earlier[start + count] == m_pieces[at + count])
            ++count;
        // Latin-1 keeps any bytes as they are.
        parts.append(count == 0 ? QJsonValue(QString::fromLatin1(m_pieces[at]))
                                : QJsonValue(QJsonArray{start, count}));
        at += std::max<qsizetype>(count, 1);
        next = count == 0 ? next + 1 : start + count;
    }
    return {{"parent", std::exchange(m_seq, seq)}, {"parts", parts}};
}

QByteArray readStoredBody(qint64 seq, const std::function<QJsonObject(qint64 seq)> &storedForm)
{
    // An imported run could otherwise double a body at each step.
    constexpr qsizetype mostBytes = qsizetype{128} * 1024 * 1024;
    constexpr qsizetype mostPieces = mostBytes / 32;
    QList<QJsonArray> chain;
    while (seq > 0) {
        const QJsonObject stored = storedForm(seq);
        chain.prepend(stored["parts"].toArray());
        seq = stored["parent"].toInteger() < seq ? stored["parent"].toInteger() : 0;
    }
    QByteArrayList pieces;
    for (const QJsonArray &parts : std::as_const(chain)) {
        const QByteArrayList earlier = std::exchange(pieces, {});
        for (const auto &part : parts) {
            if (pieces.size() > mostPieces)
                return {};
            pieces += part.isString() ? QByteArrayList{part.toString().toLatin1()}
                                      : earlier.mid(part[0].toInt(), part[1].toInt());
        }
    }
    QByteArray body;
    for (const QByteArray &piece : std::as_const(pieces)) {
        if (body.append(piece).size() > mostBytes)
            return {};
    }
    return body;
}

} // namespace reins
