#pragma once

#include "trial/RunTrial.h"
#include "trial/TrialFolder.h"

#include <QObject>
#include <QSet>

class QAction;
class QMenu;

namespace reins {

class Engine;
class ServerKeys;
class TrialsTab;

/// The main window's side of trials: the menu items, and which of their runs it lists. That is none, but for
/// those that the user has opened.
class TrialActions : public QObject
{
    Q_OBJECT

public:
    TrialActions(Engine *engine, ServerKeys *keys, const RunOptions *defaults, QWidget *mainWindow);

    void tryEdit(const QString &run, const trial::ProposedEdit &proposed);
    void bisectShownRun();
    void addActionsTo(QMenu *fileMenu, QMenu *runMenu);
    /// One with no id stands for none.
    void setShownRun(const RunSummary &run);

    [[nodiscard]] QList<RunSummary> listed(QList<RunSummary> runs) const;
    /// For each change to a run that this engine reports.
    bool keepsBack(const RunSummary &run);
    /// Gives the run's last report, if that was kept back and it is still running.
    std::optional<RunSummary> reveal(const QString &run);
    [[nodiscard]] qsizetype unlistedLiveRuns() const { return m_running.size(); }

signals:
    void runWanted(const QString &run);
    void comparisonWanted(const QString &runA, const QString &runB, int step);

private:
    TrialsTab *presentWindow();
    [[nodiscard]] bool hides(const RunSummary &run) const;

    Engine *m_engine;
    ServerKeys *m_keys;
    const RunOptions *m_defaults;
    QWidget *m_mainWindow;
    trial::TrialRunFilter m_inTrial;
    QAction *m_tryRun;
    QAction *m_bisect;
    RunSummary m_shown;
    QSet<QString> m_revealed;
    QHash<QString, RunSummary> m_running;
    /// Made on first use.
    TrialsTab *m_window = nullptr;
};

} // namespace reins
