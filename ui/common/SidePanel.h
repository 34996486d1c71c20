#pragma once

#include "agent/ProcessInfo.h"
#include "agent/RunStatus.h"
#include "events/Event.h"

#include <QWidget>

namespace reins {

/// A tab beside the timeline. It is told which run is shown, and then fed that run's events and holds.
class SidePanel : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Its id is empty when no run is shown.
    virtual void setRun(const RunSummary &run) = 0;
    /// Its tab is hidden for a run that it has nothing to say about.
    [[nodiscard]] virtual bool appliesTo(const RunSummary & /*run*/) const { return true; }
    /// All events so far, then each new one.
    virtual void addEvents(const QList<Event> &events) = 0;
    /// For a page of events that others are about to follow, so that drawing can wait.
    virtual void addEarlierEvents(const QList<Event> &events) { addEvents(events); }
    /// All that waits for the user now.
    virtual void setHolds(const QList<Hold> & /*holds*/) {}
    virtual void setProcesses(const QList<ProcessInfo> & /*processes*/) {}

signals:
    /// Its tab comes forward, unless the user is working in another.
    void attentionWanted();
};

} // namespace reins
