#pragma once

#include "agent/RunStatus.h"

#include <QHash>
#include <QStackedWidget>

namespace reins {

class RunFeed;
class RunListModel;
class RunPage;
class ServerKeys;
class WelcomePage;

/// The middle of the window: the welcome page, or a run's. A run has a page while it is shown, is running, or
/// has something typed into it.
class RunPages : public QStackedWidget
{
    Q_OBJECT

public:
    RunPages(const RunFeed *feed, ServerKeys *keys, WelcomePage *welcome);

    [[nodiscard]] WelcomePage *welcomePage() const { return m_welcome; }
    /// Null on the welcome page.
    [[nodiscard]] RunPage *shown() const;
    [[nodiscard]] bool has(const QString &run) const { return m_pages.contains(run); }
    [[nodiscard]] qsizetype liveRuns() const;
    [[nodiscard]] bool hasLiveProgram() const;

    /// A run with no id stands for the welcome page. Gives shown().
    RunPage *showRun(const RunSummary &run);
    /// For each change to a run that this engine reports.
    void take(const RunSummary &run);
    /// Takes in what other processes have written or deleted.
    void follow(const RunListModel &runs);

signals:
    void pageAdded(reins::RunPage *page);

private:
    void addPage(const RunSummary &run, bool ours);

    const RunFeed *m_feed;
    ServerKeys *m_keys;
    WelcomePage *m_welcome;
    QHash<QString, RunPage *> m_pages;
};

} // namespace reins
