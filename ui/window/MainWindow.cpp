#include "ui/window/MainWindow.h"

#include "session/RunSession.h"
#include "ui/common/Actions.h"
#include "ui/common/Banner.h"
#include "ui/common/WindowTabs.h"
#include "ui/compare/CompareTab.h"
#include "ui/inspector/TryAgainTab.h"
#include "ui/rewind/RewindTools.h"
#include "ui/run/RunPage.h"
#include "ui/run/RunStatusBar.h"
#include "ui/run/RunToolBar.h"
#include "ui/run/SidePanels.h"
#include "ui/run/TaskBox.h"
#include "ui/run/WelcomePage.h"
#include "ui/runs/RunActions.h"
#include "ui/runs/RunListModel.h"
#include "ui/runs/RunListView.h"
#include "ui/settings/WindowSettings.h"
#include "ui/trial/TrialActions.h"
#include "ui/window/FileDrop.h"
#include "ui/window/QuitQuestion.h"
#include "ui/window/ReadAloud.h"
#include "ui/window/RunAlerts.h"
#include "ui/window/RunPages.h"
#include "ui/window/RunStarter.h"
#include "ui/window/WindowLayout.h"
#include "util/Async.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDialog>
#include <QFileInfo>
#include <QMenu>

namespace reins {

MainWindow::MainWindow(Engine *engine, RunOptions defaults)
    : m_engine(engine)
    , m_feed(new RunFeed(engine, this))
    , m_defaults(std::move(defaults))
    , m_keys(engine->dataFolder())
    , m_newAgent(new QAction(themedIcon("add"), tr("&New Agent…"), this))
    , m_showWelcome(new QAction(themedIcon("home"), tr("W&elcome Page"), this))
    , m_runs(new RunListModel(this))
    , m_runList(new RunListView)
    , m_pages(new RunPages(m_feed, &m_keys,
                           new WelcomePage(m_newAgent, m_runs, new TaskBox(engine->dataFolder()))))
    , m_side(new SidePanels(engine))
    , m_statusBar(new RunStatusBar)
    , m_starter(new RunStarter(engine, &m_keys, &m_defaults, this))
    , m_trials(new TrialActions(engine, &m_keys, &m_defaults, this))
    , m_alerts(new RunAlerts(m_feed, m_runs, this))
    , m_readAloud(new ReadAloud(m_feed))
    , m_drop(new FileDrop(this))
    , m_problem(new Banner)
{
    if (const ColourScheme scheme = WindowSettings(engine->dataFolder()).colourScheme();
        scheme != ColourScheme::System)
        applyColourScheme(scheme);
    auto *runMenu = new QMenu(tr("&Run"), this);
    m_toolBar = new RunToolBar(runMenu);
    m_runs->setDataFolder(engine->dataFolder());
    m_runList->setModel(m_runs);
    m_runActions = new RunActions(engine, &m_keys, &m_defaults, m_runs, m_runList);
    makeMenus(runMenu);
    layOut();
    connectParts();
    showRun({});
    m_pages->currentWidget()->setFocus();
}

void MainWindow::connectParts()
{
    connect(m_newAgent, &QAction::triggered, m_starter, &RunStarter::openWizard);
    connect(m_showWelcome, &QAction::triggered, this, [this] { selectRun({}); });
    connect(m_pages->welcomePage(), &WelcomePage::exampleChosen, m_starter, &RunStarter::showExample);
    connect(m_pages->welcomePage(), &WelcomePage::runChosen, this, &MainWindow::selectRun);
    m_starter->serve(m_pages->welcomePage()->taskBox());
    connect(m_pages, &RunPages::pageAdded, this, &MainWindow::connectPage);
    connect(m_starter, &RunStarter::started, this, &MainWindow::selectRun);
    connect(m_runList->selectionModel(), &QItemSelectionModel::currentChanged, this, &MainWindow::showRun);
    connect(m_runs, &RunListModel::dataChanged, this, &MainWindow::refreshFrame);
    connect(m_runActions, &RunActions::comparisonWanted, this,
            [this](const QString &runA, const QString &runB) { compare(runA, runB); });
    connect(m_runActions, &RunActions::stepWanted, this, &MainWindow::showStep);
    connect(m_runActions, &RunActions::runsChanged, this,
            [this](const QString &run) { showStep(run, 0, {}); });
    connect(m_side, &SidePanels::tryAgainWanted, this,
            [this](const PastRequest &past) { m_pages->shown()->tryAgain(past); });
    connect(m_trials, &TrialActions::runWanted, this, &MainWindow::presentRun);
    connect(m_trials, &TrialActions::comparisonWanted, this, &MainWindow::compare);
    connect(m_alerts, &RunAlerts::runWanted, this, &MainWindow::presentRun);
    connect(m_engine, &Engine::upgrading, this, [this](int percent) {
        if (percent < 100)
            m_problem->showMessage(
                Tone::Accent,
                tr("Upgrading the data folder: %1%. Your runs appear when that is done.").arg(percent));
        else
            m_problem->clear();
    });
    connect(m_engine, &Engine::recordingFailed, this, [this](const QString &, const QString &problem) {
        m_problem->showMessage(
            Tone::Bad,
            tr("A recording has stopped. Its program's model calls still pass, and nothing holds them. %1")
                .arg(problem));
    });
    connect(m_engine, &Engine::attemptBegan, this, &MainWindow::followAttempt);
    connect(m_feed, &RunFeed::runChanged, this, &MainWindow::takeRun);
    connect(m_feed, &RunFeed::released, m_runs, &RunListModel::removeHold);
    connect(m_feed, &RunFeed::held, this, [this](const Hold &hold) {
        // A trial answers for its own runs.
        if (!m_pages->has(hold.run))
            return;
        m_runs->addHold(hold);
        QApplication::alert(this);
    });
}

void MainWindow::connectPage(RunPage *page)
{
    connect(page->session(), &RunSession::changed, this, &MainWindow::refreshFrame);
    connect(page, &RunPage::requestChosen, m_side, &SidePanels::showRequest);
    connect(page, &RunPage::fileChosen, m_side, &SidePanels::showFile);
    connect(page, &RunPage::sourceChosen, m_side, &SidePanels::showSource);
    connect(page, &RunPage::reviewWanted, m_side, &SidePanels::showChanges);
    connect(page, &RunPage::applyWanted, this,
            [this, page] { applyToParent(RunSummary(page->session()->summary())); });
    connect(page, &RunPage::sendPromptWanted, m_side, &SidePanels::sendHeldPrompt);
    connect(page, &RunPage::editPromptWanted, m_side, &SidePanels::editHeldPrompt);
    connect(page, &RunPage::writeReplyWanted, m_side, &SidePanels::writeReply);
    connect(page, &RunPage::defaultsChanged, m_starter, &RunStarter::takeSavedPreferences);
    connect(page, &RunPage::tryAgainOpened, this, &MainWindow::connectTries);
    connect(page->rewindTools(), &RewindTools::forked, this, &MainWindow::selectRun);
    connect(page, &RunPage::rerunWanted, this,
            [this, page] { m_starter->rerun(page->session()->options().value_or(m_defaults)); });
}

void MainWindow::connectTries(TryAgainTab *tries)
{
    connect(tries, &TryAgainTab::trialWanted, m_trials, &TrialActions::tryEdit);
    connect(tries, &TryAgainTab::forkWanted, this,
            [this, tries](const QString &run, const trial::ProposedEdit &proposed) {
                selectRun(run);

                if (const RunPage *page = m_pages->shown())
                    connect(page->rewindTools()->fork(proposed.step, proposed.edits), &QDialog::accepted,
                            tries, &QWidget::close);
            });
}

void MainWindow::lookForServersAt(const QList<Endpoint> &servers)
{
    m_starter->lookForServersAt(servers);
}

void MainWindow::showFitted()
{
    m_layout->maximiseIfCramped();
    show();
}

void MainWindow::start(const RunOptions &options)
{
    loadRuns();
    m_starter->start(options);
}

void MainWindow::welcome()
{
    loadRuns([this] {
        const RunSummary newest = m_runs->summary(m_runs->index(0));
        if (newest.id.isEmpty())
            m_starter->openWizard();
        else if (!m_pages->shown() && newest.status != RunStatus::Finished)
            selectRun(newest.id);
    });
}

void MainWindow::welcomeInFolder()
{
    loadRuns();
}

void MainWindow::compare(const QString &runA, const QString &runB, int step)
{
    auto *tab = new CompareTab(m_engine, runA, runB, this);
    tab->openOnStep(step);
    WindowTabs::present(tab);
}

void MainWindow::loadRuns(const std::function<void()> &then)
{
    onReady(m_engine->runs(), this, [this, then](const Result<QList<RunSummary>> &runs) {
        m_problem->showMessage(Tone::Bad, runs ? QString() : runs.error());
        if (!runs)
            return;
        m_runs->merge(m_trials->listed(*runs));
        m_pages->follow(*m_runs);
        if (then)
            then();
    });
}

void MainWindow::takeRun(const RunSummary &summary)
{
    if (m_trials->keepsBack(summary))
        return;
    m_pages->take(summary);
    m_runs->update(summary);
    const RunSummary shown = m_runs->summary(m_runList->currentIndex());
    if (shown.id == m_followed && shown.parent == summary.id && summary.status != RunStatus::Running
        && m_tabs->currentIndex() == 0) {
        m_followed.clear();
        selectRun(summary.id);
    }
}

void MainWindow::followAttempt(const QString &run, const QString &fork)
{
    const RunSummary shown = m_runs->summary(m_runList->currentIndex());
    if (m_tabs->currentIndex() != 0 || (shown.id != run && (shown.id != m_followed || shown.parent != run)))
        return;
    m_followed = fork;
    selectRun(fork);
}

void MainWindow::selectRun(const QString &run)
{
    m_tabs->setCurrentIndex(0);
    m_runList->setCurrentIndex(m_runs->indexOf(run));
    m_pages->currentWidget()->setFocus();
}

void MainWindow::showRun(const QModelIndex &index)
{
    RunPage *page = m_pages->showRun(m_runs->summary(index));
    m_toolBar->setPage(m_tabs->currentIndex() == 0 ? page : nullptr);
    m_side->setSession(page ? page->session() : nullptr);
    for (QWidget *aboutARun : QWidgetList{m_toolBar, m_side, m_statusBar})
        aboutARun->setVisible(page != nullptr);
    refreshFrame();
    const RunSummary run = m_runs->summary(index);
    if (!page || !trial::TrialRunFilter(m_engine->dataFolder())(run) || QFileInfo::exists(run.workspace))
        return;
    onReady(m_engine->reopenWorkspace(run), page, [this, page](const Result<> &opened) {
        if (!opened) {
            m_problem->showMessage(Tone::Bad, opened.error());
        } else if (page == m_pages->shown()) {
            m_side->setSession(nullptr);
            m_side->setSession(page->session());
        }
    });
}

void MainWindow::showStep(const QString &run, int step, const QString &text)
{
    if (const std::optional<RunSummary> running = m_trials->reveal(run))
        takeRun(*running);
    // The list may not have the run yet, or may have it no longer.
    loadRuns([this, run, step, text] {
        if (!m_runs->indexOf(run).isValid())
            return;
        // The arrow keys go on through the matches.
        QWidget *matches = step > 0 ? focusWidget() : nullptr;
        selectRun(run);
        if (step > 0)
            m_pages->shown()->showStep(step, text);
        if (matches)
            matches->setFocus();
    });
}

void MainWindow::presentRun(const QString &run)
{
    showStep(run, 0, {});
    setWindowState(windowState() & ~Qt::WindowMinimized);
    raise();
    activateWindow();
}

void MainWindow::applyToParent(const RunSummary &fork)
{
    if (!m_runs->indexOf(fork.parent).isValid()) {
        m_problem->showMessage(Tone::Bad, tr("The run that this was forked from has been deleted."));
        return;
    }
    selectRun(fork.parent);
    m_pages->shown()->rewindTools()->applyFork(fork.id);
}

void MainWindow::refreshFrame()
{
    const RunSession *session = m_pages->shown() ? m_pages->shown()->session() : nullptr;
    const RunSummary run = session ? session->summary() : RunSummary();
    m_readAloud->setShownRun(session);
    m_trials->setShownRun(run);
    m_drop->setShownRun(run);
    m_alerts->setWatchedRun(isActiveWindow() ? run.id : QString());
    if (session)
        m_statusBar->showRun(*session);

    const QString title = session ? tr("%1 – Reins").arg(run.title.simplified()) : tr("Reins");
    const int waiting = m_runs->waitingRuns();
    setWindowTitle(waiting > 0 ? tr("(%1 waiting) %2").arg(QString::number(waiting), title) : title);
}

void MainWindow::changeEvent(QEvent *event)
{
    QMainWindow::changeEvent(event);
    if (event->type() != QEvent::ActivationChange)
        return;
    refreshFrame();
    // Another process may have written to the journal meanwhile.
    if (isActiveWindow())
        loadRuns();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    const qsizetype liveRuns = m_pages->liveRuns() + m_trials->unlistedLiveRuns();
    if (liveRuns > 0 && !std::exchange(m_quitConfirmed, false)) {
        event->ignore();
        askBeforeQuitting(this, liveRuns, m_pages->hasLiveProgram(), [this] {
            m_quitConfirmed = true;
            close();
        });
        return;
    }
    if (!m_side->confirmClose()) {
        event->ignore();
        return;
    }
    m_layout->save();
    QMainWindow::closeEvent(event);
}

} // namespace reins
