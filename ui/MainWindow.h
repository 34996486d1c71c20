#pragma once

#include "core/RunStatus.h"
#include "ui/run/ServerKeys.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;

namespace reins {

class Banner;
class Engine;
class RunChores;
class RunFeed;
class RunListModel;
class RunListView;
class RunPage;
class RunStatusBar;
class RunToolBar;
class RunWizard;
class SidePanels;
class Speaker;
class TrialDesk;

/// The runs on the left, the shown run in the middle, and its prompts and files on the right. After show(),
/// call either start() or welcome(). The engine must outlive the window.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// The wizard begins from the given options.
    MainWindow(Engine *engine, RunOptions defaults);

    /// The wizard offers those of these servers that answer. Without this call, it contacts none.
    void lookForServersAt(const QList<Endpoint> &servers) { m_localServers = servers; }

    /// Starts a run without the wizard, which opens only if the engine refuses.
    void start(const RunOptions &options);
    /// Shows the newest run, or the wizard if there is none.
    void welcome();
    /// Opens a window that sets two runs side by side. Without the second, it takes the likeliest.
    void compare(const QString &runA, const QString &runB);

protected:
    void changeEvent(QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    void makeMenus(QMenu *runMenu);
    void makeSettingsMenu();
    void layOut();
    [[nodiscard]] QWidget *makeRunsColumn();
    [[nodiscard]] Banner *makeKeyBanner();
    [[nodiscard]] QString layoutFile() const;

    RunWizard *wizard();
    void startFromWizard();
    void rerun(RunOptions options);
    void openLibrary();

    void loadRuns(const std::function<void()> &then = {});
    void takeRun(const RunSummary &summary);
    void selectRun(const QString &run);
    void showRun(const QModelIndex &index);
    RunPage *addPage(const RunSummary &summary, bool ours);
    void showStep(const QString &run, int step, const QString &text);
    void dropIdlePages();
    void refreshFrame();
    void takeNewDefaults();
    void askBeforeQuitting(qsizetype liveRuns);
    [[nodiscard]] RunPage *currentPage() const;

    Engine *m_engine;
    RunFeed *m_feed;
    RunOptions m_defaults;
    ServerKeys m_keys;
    QList<Endpoint> m_localServers;
    QAction *m_newAgent;
    RunListModel *m_runs;
    RunListView *m_runList;
    RunChores *m_chores = nullptr;
    TrialDesk *m_trials = nullptr;
    Banner *m_problem;
    RunToolBar *m_toolBar = nullptr;
    QStackedWidget *m_stack;
    SidePanels *m_side;
    QSplitter *m_columns;
    RunStatusBar *m_statusBar;
    Speaker *m_speaker;
    QAction *m_speak = nullptr;
    Banner *m_speechProblem;
    bool m_quitConfirmed = false;
    /// Made on first use, so that the window is up sooner.
    RunWizard *m_wizard = nullptr;
    QHash<QString, RunPage *> m_pages;
};

} // namespace reins
