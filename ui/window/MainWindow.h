#pragma once

#include "agent/RunStatus.h"
#include "session/ServerKeys.h"

#include <QMainWindow>
#include <QPointer>

namespace reins {

class Banner;
class Engine;
class FileDrop;
class ReadAloud;
class RunAlerts;
class RunActions;
class RunFeed;
class RunListModel;
class RunListView;
class RunPage;
class RunPages;
class RunStarter;
class RunStatusBar;
class RunToolBar;
class SettingsDialog;
class SidePanels;
class TrialActions;
class TryAgainTab;
class WindowLayout;
class WindowTabs;

/// The runs on the left, the shown run in the middle, and its prompts and files on the right. It only joins
/// its parts, which are in ui/window. After show(), call either start() or welcome(). The engine must outlive
/// the window.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// The wizard begins from the given options.
    MainWindow(Engine *engine, RunOptions defaults);

    /// The wizard offers those of these servers that answer. Without this call, it contacts none.
    void lookForServersAt(const QList<Endpoint> &servers);

    /// As show(), but maximised where the screen has no room for the usual size.
    void showFitted();
    /// Starts a run without the wizard, which opens only if the engine refuses.
    void start(const RunOptions &options);
    /// Shows the newest run if it is unfinished, and else the welcome page. Without any run or model, the
    /// wizard.
    void welcome();
    /// Shows the welcome page, ready for a task in the workspace of the options that the window was given.
    void welcomeInFolder();
    /// Shows a run that the engine has just started.
    void showStarted(const QString &run) { showStep(run, 0, {}); }
    /// Opens a tab that sets two runs side by side. Without the second, it takes the likeliest. It opens on
    /// the step, or else on the first difference.
    void compare(const QString &runA, const QString &runB, int step = 0);

protected:
    void changeEvent(QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    // In MainWindowMenus.cpp.
    void makeMenus(QMenu *runMenu);
    void fillFileMenu(QMenu *menu, QMenu *runMenu);
    void fillViewMenu(QMenu *menu);
    void fillSettingsMenu(QMenu *menu);
    void fillHelpMenu(QMenu *menu);
    void openSettings(const QString &page);
    void openRecordDialog();

    // In MainWindowLayout.cpp.
    void layOut();
    [[nodiscard]] QWidget *makeRunsColumn();

    void connectParts();
    void connectPage(RunPage *page);
    void connectTries(TryAgainTab *tries);

    void loadRuns(const std::function<void()> &then = {});
    void takeRun(const RunSummary &summary);
    void followAttempt(const QString &run, const QString &fork);
    /// With no id, the welcome page.
    void selectRun(const QString &run);
    void showRun(const QModelIndex &index);
    void showStep(const QString &run, int step, const QString &text);
    void presentRun(const QString &run);
    void applyToParent(const RunSummary &fork);
    void refreshFrame();

    Engine *m_engine;
    RunFeed *m_feed;
    RunOptions m_defaults;
    ServerKeys m_keys;
    QAction *m_newAgent;
    QAction *m_showWelcome;
    RunListModel *m_runs;
    RunListView *m_runList;
    RunPages *m_pages;
    SidePanels *m_side;
    RunStatusBar *m_statusBar;
    RunStarter *m_starter;
    TrialActions *m_trials;
    RunAlerts *m_alerts;
    ReadAloud *m_readAloud;
    FileDrop *m_drop;
    Banner *m_problem;
    RunActions *m_runActions = nullptr;
    RunToolBar *m_toolBar = nullptr;
    WindowLayout *m_layout = nullptr;
    WindowTabs *m_tabs = nullptr;
    QPointer<SettingsDialog> m_settings;
    /// The attempt that was shown by itself, from which the window returns to its run.
    QString m_followed;
    bool m_quitConfirmed = false;
};

} // namespace reins
