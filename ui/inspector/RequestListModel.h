#pragma once

#include "core/Event.h"

#include <QAbstractListModel>
#include <QSet>

namespace reins {

/// Tells a run's requests apart. The events and holds of one request share it.
QString requestKey(int step, const QString &effect);

struct RequestRow
{
    QString key;
    int step = 1;
    QString purpose;
    /// As proposed.
    QString model;
    int tokens = 0;
    bool exactTokens = false;
    /// The server's tokens for each one that was estimated.
    double tokenScale = 1;
    /// The run's window at the time.
    int contextWindow = 0;
    qint64 proposedSeq = 0;
    /// 0 when it went out as proposed.
    qint64 editedSeq = 0;
    /// The data of its Reply event.
    std::optional<QJsonObject> reply;
};

/// A run's requests, oldest first, built from its events. The messages stay in the journal.
class RequestListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void clear();
    /// Passes over events that it has seen.
    void addEvents(const QList<Event> &events);
    void setHeld(const QSet<QString> &keys);

    [[nodiscard]] const RequestRow &at(int row) const { return m_rows.at(row); }
    /// -1 when there is none.
    [[nodiscard]] int rowOf(const QString &key) const { return m_rowOfKey.value(key, -1); }
    [[nodiscard]] int rowOfSeq(qint64 seq) const { return m_rowOfSeq.value(seq, -1); }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

private:
    void apply(const Event &event);
    void announce(int row);
    [[nodiscard]] QString describe(const RequestRow &request) const;

    QList<RequestRow> m_rows;
    /// Views learn of a batch's new rows all at once.
    int m_announcedRows = 0;
    QHash<QString, int> m_rowOfKey;
    QHash<qint64, int> m_rowOfSeq;
    QSet<QString> m_held;
    qint64 m_lastSeq = 0;
    int m_contextWindow = 0;
};

} // namespace reins
