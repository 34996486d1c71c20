#pragma once

#include "events/Hold.h"
#include "ui/timeline/TimelineEntry.h"

#include <QAbstractListModel>
#include <QSet>

#include <functional>

namespace reins {

/// The rows of a timeline, and how each stands: under way, broken off or waiting for the user. A model call
/// or a command has one row, which fills in over time. Rows are only ever added at the end.
class TimelineRows : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void setHolds(const QList<Hold> &holds);
    [[nodiscard]] TimelineEntry entry(int row) const;
    /// The row that opens the step whose command this is, or -1. One that waits for the user has none.
    [[nodiscard]] int stepRowAbove(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    /// The display role has the whole entry as plain text.
    [[nodiscard]] QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

protected:
    void append(const TimelineEntry &entry) { m_entries.append(entry); }
    /// Appends the row of the event's effect, which is under way until it is closed.
    void open(const Event &event, const TimelineEntry &entry);

    void breakOffOpenRows();
    void reopen(int row);
    void close(int row);
    /// For a command that a ReAct reply chose.
    void markAsAction(int row) { m_actionRows.insert(row); }
    /// Does nothing for row -1.
    void change(int row, const std::function<void(TimelineEntry &)> &edit);
    /// Tells views of all that has been appended and changed.
    void announce();

    [[nodiscard]] int nextRow() const { return static_cast<int>(m_entries.size()); }
    [[nodiscard]] bool isOpen(int row) const { return m_open.contains(row); }
    /// -1 if the effect has none.
    [[nodiscard]] int ownRowOf(int step, const EffectKey &effect) const
    {
        return m_rows.value({step, effect}, -1);
    }
    /// What has no row of its own, such as a question, belongs to the command that it was made in.
    [[nodiscard]] int rowOf(int step, const EffectKey &effect) const;

private:
    QList<TimelineEntry> m_entries;
    /// The rows that views know of, and the changed ones that they are yet to be told of.
    int m_announcedRows = 0;
    QSet<int> m_changed;
    /// By step and effect.
    QHash<std::pair<int, EffectKey>, int> m_rows;
    /// Model calls and commands that have not ended.
    QSet<int> m_open;
    /// Those that were open when the run stopped. A resume may take them up again.
    QSet<int> m_brokenOff;
    QSet<int> m_waiting;
    QSet<int> m_actionRows;
    /// The graph node that a row belongs to.
    QHash<int, int> m_nodes;
    /// The step that a row is the first of.
    QHash<int, int> m_stepOpeners;
    int m_openedStep = 0;
};

} // namespace reins
