#pragma once

#include "engine/Engine.h"
#include "projection/RunProjection.h"
#include "strategies/Registry.h"
#include "ui/common/SpendingText.h"
#include "ui/timeline/TimelineRows.h"

#include <QMap>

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
    /// Puts the latest output in the row of the command that is under way.
    void showProcesses(const QList<ProcessInfo> &processes);

    /// The row count, for a step that has not begun.
    [[nodiscard]] int firstRowOf(int step) const { return m_firstRows.value(step, nextRow()); }
    /// 0 while there are no events.
    [[nodiscard]] int firstStep() const { return m_firstStep; }

private:
    void addEvent(const Event &event);
    void addStart(const RunEvent &start);
    void addRequest(const Event &event, const QString &purpose);
    void addReply(const Event &event, const ReplyEvent &call);
    void addSpending(const Event &call);
    void addNote(int step, const Note &note);
    void addCommand(const Event &event, const CommandEvent &command);
    void addDecision(int row, const DecisionEvent &decision);
    void addCommandResult(int row, const ResultEvent &result);
    void addAnswer(const Event &event, const AnswerEvent &answer);
    void addFiles(const Event &event, const FilesEvent &files);
    void addEnd(const EndEvent &end);

    int m_firstStep = 0;
    int m_turnRow = -1;
    int m_turnStep = 0;
    int m_commandRow = -1;
    /// That of the last command to be approved which can run code.
    int m_codeRow = -1;
    QSet<int> m_codeRows;
    RunProjection m_run;
    /// The row that shows what all the calls of a step used.
    QHash<int, int> m_stepRows;
    QHash<int, int> m_firstRows;
    /// The calls behind any other row.
    QHash<int, Spending> m_rowSpending;
    /// By the file that gives them; the answer's have no name.
    QMap<QString, TimelinePart> m_unseenLinks;
    QString m_agentName;
    const Strategy *m_strategy = &strategies().first();
};

} // namespace reins
