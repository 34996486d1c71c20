#pragma once

#include "projection/RequestIndex.h"

#include <QAbstractListModel>
#include <QSet>

namespace reins {

/// A run's requests, oldest first, as a list to choose from.
class RequestListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void clear();
    /// Passes over events that it has seen.
    void addEvents(const QList<Event> &events);
    void setHeld(const QSet<QString> &keys);

    [[nodiscard]] const RequestRow &at(int row) const { return m_index.rows().at(row); }
    /// -1 when there is none.
    [[nodiscard]] int rowOf(const QString &key) const { return m_index.rowOf(key); }
    [[nodiscard]] int rowOfSeq(qint64 seq) const { return m_index.rowOfSeq(seq); }
    /// The last reply that counted for an earlier request of the same purpose. Empty if there is none.
    [[nodiscard]] ChatReply replyBefore(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

private:
    void announce(int row);
    [[nodiscard]] QString describe(const RequestRow &request) const;

    RequestIndex m_index;
    /// Views learn of a batch's new rows all at once.
    int m_announcedRows = 0;
    QSet<QString> m_held;
};

} // namespace reins
