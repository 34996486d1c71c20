#pragma once

#include "engine/Engine.h"
#include "ui/run/Spending.h"
#include "ui/timeline/TimelineRows.h"

#include <QMap>

#include <set>

namespace reins {

/// A run's events as rows that a person can read.
class TimelineModel : public TimelineRows
{
    Q_OBJECT

public:
    using TimelineRows::TimelineRows;

    /// A run's start tells these, so this is for events that begin later.
    void setAgent(const QString &name, const QString &strategy);
    /// All events so far, then each new one. Views learn of what they changed all at once.
    void addEvents(const QList<Event> &events);
    void showStream(const PartialReply &reply);

    /// The row count, for a step that has not begun.
    [[nodiscard]] int firstRowOf(int step) const { return m_firstRows.value(step, nextRow()); }
    /// 0 while there are no events.
    [[nodiscard]] int firstStep() const { return m_firstStep; }

private:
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

    int m_firstStep = 0;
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
};

} // namespace reins
