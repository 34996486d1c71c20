#include "ui/inspector/RequestListModel.h"

#include "ui/inspector/TokenText.h"

namespace reins {

QString requestKey(int step, const QString &effect)
{
    return QString::number(step) + ':' + effect;
}

void RequestListModel::clear()
{
    beginResetModel();
    m_rows.clear();
    m_announcedRows = 0;
    m_rowOfKey.clear();
    m_rowOfSeq.clear();
    m_held.clear();
    m_lastSeq = 0;
    m_contextWindow = 0;
    endResetModel();
}

void RequestListModel::addEvents(const QList<Event> &events)
{
    for (const Event &event : events) {
        if (event.seq > m_lastSeq) {
            m_lastSeq = event.seq;
            apply(event);
        }
    }
    if (const int rows = static_cast<int>(m_rows.size()); rows > m_announcedRows) {
        beginInsertRows({}, m_announcedRows, rows - 1);
        m_announcedRows = rows;
        endInsertRows();
    }
}

void RequestListModel::apply(const Event &event)
{
    using enum EventType;
    if (event.data.contains("context_window"))
        m_contextWindow = event.data["context_window"].toInt();
    if (event.type != Request && event.type != RequestEdited && event.type != Reply && event.type != Held)
        return;

    const QString key = requestKey(event.step, event.effect());
    if (event.type == Request) {
        m_rowOfKey.insert(key, static_cast<int>(m_rows.size()));
        m_rows.append({.key = key,
                       .step = event.step,
                       .purpose = event.data["purpose"].toString(),
                       .model = event.data["model"].toString(),
                       .contextWindow = m_contextWindow,
                       .proposedSeq = event.seq});
    }
    const int row = rowOf(key);
    if (row < 0)
        return;

    RequestRow &request = m_rows[row];
    if (event.type == Reply) {
        request.reply = event.data;
    } else if (event.type == Held) {
        // Held again after a resume, so an earlier edit no longer counts.
        request.editedSeq = 0;
    } else {
        request.tokens = event.data["tokens"].toInt();
        request.tokenScale = event.data["token_scale"].toDouble(1);
        request.exactTokens = event.data["exact_tokens"].toBool();
        request.editedSeq = event.type == RequestEdited ? event.seq : 0;
    }
    m_rowOfSeq.insert(event.seq, row);
    announce(row);
}

void RequestListModel::setHeld(const QSet<QString> &keys)
{
    const QSet<QString> touched = m_held + keys;
    m_held = keys;
    for (const QString &key : touched)
        announce(rowOf(key));
}

void RequestListModel::announce(int row)
{
    if (row >= 0 && row < m_announcedRows)
        emit dataChanged(index(row), index(row));
}

int RequestListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_announcedRows;
}

QVariant RequestListModel::data(const QModelIndex &index, int role) const
{
    return index.isValid() && role == Qt::DisplayRole ? describe(at(index.row())) : QVariant();
}

QString RequestListModel::describe(const RequestRow &request) const
{
    QStringList parts{tr("Step %1").arg(request.step)};
    if (request.purpose != "step")
        parts.append(request.purpose);
    if (m_held.contains(request.key))
        parts.append(tr("held"));
    else
        parts.append(
            tr("%1 tokens").arg(tokenText(qRound(request.tokens * request.tokenScale), request.exactTokens)));
    if (request.editedSeq > 0)
        parts.append(tr("edited"));
    return parts.join(" · ");
}

} // namespace reins
