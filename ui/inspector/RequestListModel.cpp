#include "ui/inspector/RequestListModel.h"

#include "ui/common/SpendingText.h"

namespace reins {

void RequestListModel::clear()
{
    beginResetModel();
    m_index = {};
    m_announcedRows = 0;
    m_held.clear();
    endResetModel();
}

void RequestListModel::addEvents(const QList<Event> &events)
{
    for (const Event &event : events)
        announce(m_index.add(event));
    if (const int rows = static_cast<int>(m_index.rows().size()); rows > m_announcedRows) {
        beginInsertRows({}, m_announcedRows, rows - 1);
        m_announcedRows = rows;
        endInsertRows();
    }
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

ChatReply RequestListModel::replyBefore(int row) const
{
    for (int earlier = row - 1; earlier >= 0; --earlier) {
        if (const RequestRow &request = at(earlier); request.reply && request.purpose == at(row).purpose)
            return request.editedReply.value_or(*request.reply).reply;
    }
    return {};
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
    if (request.reply && request.reply->reply.usage.cachedTokens > 0)
        parts.append(tr("%1% cached").arg(cachedPercentText(request.reply->reply.usage)));
    if (request.editedSeq > 0)
        parts.append(tr("edited"));
    if (request.editedReply)
        parts.append(tr("reply edited"));
    else if (request.reply && request.reply->by == Author::User)
        parts.append(tr("your reply"));
    return parts.join(" · ");
}

} // namespace reins
