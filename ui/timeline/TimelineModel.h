#pragma once

#include "core/Hold.h"
#include "engine/Engine.h"
#include "ui/run/Spending.h"
#include "ui/timeline/TimelineEntry.h"

#include <QAbstractListModel>
#include <QMap>
#include <QSet>

#include <set>

namespace reins {

/// A run's events as rows that a person can read. A model call or a command has one row, which fills in as
/// its stream, decision and result arrive. Rows are only ever added at the end.
class TimelineModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// A run's start tells these, so this is for events that begin later.
    void setAgent(const QString &name, const QString &strategy);
    /// All events so far, then each new one. Views learn of what they changed all at once.
    void addEvents(const QList<Event> &events);
    void showStream(const PartialReply &reply);
    void setHolds(const QList<Hold> &holds);

    [[nodiscard]] TimelineEntry entry(int row) const;
    /// The row count, for a step that has not begun.
    [[nodiscard]] int firstRowOf(int step) const { return m_firstRows.value(step, nextRow()); }
    /// 0 while there are no events.
    [[nodiscard]] int firstStep() const { return m_firstStep; }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    /// The display role has the whole entry as plain text.
    [[nodiscard]] QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    using EffectKey = std::pair<int, QString>;

    void addEvent(const Event &event);
    void addStart(const Event &event);
    void addRequest(const Event &event);
    void addReply(const Event &event);
    void addSpending(const Event &call);
    void addCodeNote(const Event &event);
    void addNote(const Event &event);
    void addCommand(const Event &event);
    void addDecision(const Event &event);
    void addCommandResult(const Event &event);
    void addAnswer(const Event &event);
    void addFiles(const Event &event);
    void addEnd(const Event &event);

    void open(const Event &event, const TimelineEntry &entry);
    void breakOffOpenRows();
    void reopen(int row);
    void close(int row);
    void announce();
    [[nodiscard]] int nextRow() const { return static_cast<int>(m_entries.size()); }
    /// Does nothing for row -1.
    void change(int row, const std::function<void(TimelineEntry &)> &edit);
    [[nodiscard]] int rowOf(int step, const QString &effect) const;

    QList<TimelineEntry> m_entries;
    /// The rows that views know of, and the changed ones that they are yet to be told of.
    int m_announcedRows = 0;
    QSet<int> m_changed;
    int m_firstStep = 0;
    QHash<EffectKey, int> m_rows;
    /// Model calls and commands that have not ended.
    QSet<int> m_open;
    /// Those that were open when the run stopped. A resume may take them up again.
    QSet<int> m_brokenOff;
    QSet<int> m_waiting;
    /// The graph node that a row belongs to.
    QHash<int, int> m_nodes;
    /// The step that a row is the first of.
    QHash<int, int> m_stepOpeners;
    int m_openedStep = 0;
    int m_turnRow = -1;
    int m_turnStep = 0;
    int m_commandRow = -1;
    std::set<QString> m_filesMade;
    /// All the calls of a step, shown on its first row.
    QHash<int, Spending> m_stepSpending;
    QHash<int, int> m_stepRows;
    QHash<int, int> m_firstRows;
    /// The calls behind any other row.
    QHash<int, Spending> m_rowSpending;
    /// By the file that gives them; the answer's have no name.
    QMap<QString, TimelinePart> m_unseenLinks;
    QString m_agentName;
    bool m_usesReact = false;
    bool m_usesTools = false;
    /// The commands that a ReAct reply chose.
    QSet<int> m_actionRows;
};

} // namespace reins
