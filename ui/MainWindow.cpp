#include "ui/MainWindow.h"

#include "config/Examples.h"
#include "config/Settings.h"
#include "core/Async.h"
#include "speech/Speaker.h"
#include "ui/commands/CommandsDialog.h"
#include "ui/common/Banner.h"
#include "ui/compare/CompareWindow.h"
#include "ui/doctor/DoctorDialog.h"
#include "ui/library/LibraryDialog.h"
#include "ui/mcp/McpDialog.h"
#include "ui/models/ModelTableDialog.h"
#include "ui/rewind/RewindTools.h"
#include "ui/run/Preferences.h"
#include "ui/run/RunPage.h"
#include "ui/run/RunSession.h"
#include "ui/run/RunStatusBar.h"
#include "ui/run/RunToolBar.h"
#include "ui/run/SidePanels.h"
#include "ui/run/WelcomePage.h"
#include "ui/runs/RunChores.h"
#include "ui/runs/RunListModel.h"
#include "ui/runs/RunListView.h"
#include "ui/templates/TemplateDialog.h"
#include "ui/trial/TrialDesk.h"
#include "ui/wizard/ModelForm.h"
#include "ui/wizard/RunWizard.h"
#include "workspace/Workspace.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDir>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace reins {

static QWidget *windowColumnOf(std::initializer_list<QWidget *> widgets)
{
    auto *column = new QWidget;
    auto *layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *widget : widgets)
        layout->addWidget(widget);
    return column;
}

/// An example's files must be there before the run starts, so its workspace is made here.
static Result<> supplyExampleFiles(RunOptions &options)
{
    if (exampleFilesFor(options).isEmpty())
        return {};
    if (options.workspace.isEmpty())
        options.workspace = Workspace::newFolderFor(options.title());
    QDir().mkpath(options.workspace);
    return copyExampleFiles(options);
}

MainWindow::MainWindow(Engine *engine, RunOptions defaults)
    : m_engine(engine)
    , m_feed(new RunFeed(engine, this))
    , m_defaults(std::move(defaults))
    , m_keys(engine->dataFolder())
    , m_newAgent(new QAction(themedIcon("add"), tr("&New Agent…"), this))
    , m_runs(new RunListModel(this))
    , m_runList(new RunListView)
    , m_problem(new Banner)
    , m_stack(new QStackedWidget)
    , m_side(new SidePanels(engine))
    , m_columns(new QSplitter)
    , m_statusBar(new RunStatusBar)
    , m_speaker(new Speaker(this))
    , m_speechProblem(new Banner)
{
    auto *runMenu = new QMenu(tr("&Run"), this);
    m_toolBar = new RunToolBar(runMenu);
    m_runList->setModel(m_runs);
    m_chores = new RunChores(engine, &m_keys, &m_defaults, m_runs, m_runList);
    m_trials = new TrialDesk(engine, &m_keys, &m_defaults, this);
    makeMenus(runMenu);
    layOut();
    refreshFrame();

    connect(m_newAgent, &QAction::triggered, this, [this] { wizard()->open(); });
    connect(m_runList->selectionModel(), &QItemSelectionModel::currentChanged, this, &MainWindow::showRun);
    connect(m_chores, &RunChores::comparisonWanted, this, &MainWindow::compare);
    connect(m_chores, &RunChores::stepWanted, this, &MainWindow::showStep);
    connect(m_chores, &RunChores::runsChanged, this, [this](const QString &run) { showStep(run, 0, {}); });
    connect(&m_keys, &ServerKeys::loaded, this, [this] {
        if (m_wizard)
            m_wizard->setPreferences(m_wizard->options(), m_keys.secretsFor(m_defaults));
    });
    connect(m_side, &SidePanels::tryAgainWanted, this,
            [this](const PastRequest &past) { currentPage()->tryAgain(past); });
    connect(m_feed, &RunFeed::runChanged, this, &MainWindow::takeRun);
    connect(m_feed, &RunFeed::held, this, [this](const Hold &hold) {
        // A trial answers for its own runs.
        if (!m_pages.contains(hold.run))
            return;
        m_runs->addHold(hold);
        QApplication::alert(this);
    });
    connect(m_trials, &TrialDesk::runWanted, this, [this](const QString &run) {
        showStep(run, 0, {});
        raise();
        activateWindow();
    });
    connect(m_trials, &TrialDesk::comparisonWanted, this, &MainWindow::compare);
    connect(m_feed, &RunFeed::released, m_runs, &RunListModel::removeHold);
    connect(m_runs, &RunListModel::dataChanged, this, &MainWindow::refreshFrame);
}

void MainWindow::makeMenus(QMenu *runMenu)
{
    m_newAgent->setObjectName("newAgent");
    m_newAgent->setShortcut(Qt::CTRL | Qt::Key_N);
    m_newAgent->setIconText(tr("New agent"));
    QMenu *file = menuBar()->addMenu(tr("&File"));
    file->addAction(m_newAgent);
    m_trials->addActionsTo(file, runMenu);
    m_chores->addActionsTo(file);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    menuBar()->addMenu(runMenu);

    QMenu *view = menuBar()->addMenu(tr("&View"));
    view->addAction(tr("&Runs"), Qt::CTRL | Qt::Key_1, this, [this] { m_runList->setFocus(); });
    view->addAction(tr("&Timeline"), Qt::CTRL | Qt::Key_2, this,
                    [this] { m_stack->currentWidget()->setFocus(); });
    view->addAction(tr("&Prompt"), Qt::CTRL | Qt::Key_3, this, [this] { m_side->setCurrentIndex(0); });
    view->addAction(tr("&Workspace"), Qt::CTRL | Qt::Key_4, this, [this] { m_side->setCurrentIndex(1); });

    view->addAction(tr("&Sources"), Qt::CTRL | Qt::Key_5, this, [this] { m_side->setCurrentIndex(2); });
    view->addAction(tr("&Memory"), Qt::CTRL | Qt::Key_6, this, [this] { m_side->setCurrentIndex(3); });
    view->addSeparator();
    view->addAction(tr("Prompt &Library…"), this, &MainWindow::openLibrary)->setObjectName("openLibrary");
    makeSettingsMenu();

    QMenu *help = menuBar()->addMenu(tr("&Help"));
    const auto checkSetup = [this] {
        const RunOptions options = m_wizard ? m_wizard->options() : m_defaults;
        const Secrets secrets = m_wizard ? m_wizard->secrets() : m_keys.secretsFor(options);
        (new DoctorDialog({.engine = m_engine, .options = options, .secrets = secrets}, this))->open();
    };
    help->addAction(tr("&Check the Set-up…"), this, checkSetup)->setObjectName("checkSetup");
    help->addAction(tr("&About Reins"), this, [this] {
        QMessageBox::about(this, tr("About Reins"),
                           tr("Reins %1\n\nA desktop workbench for autonomous LLM agents.\n"
                              "Free software under the GNU General Public License, version 3.")
                               .arg(REINS_VERSION));
    });
}

void MainWindow::makeSettingsMenu()
{
    QMenu *settings = menuBar()->addMenu(tr("&Settings"));
    settings
        ->addAction(tr("&Models and Prices…"), this,
                    [this] {
                        auto *dialog = new ModelTableDialog(m_engine->dataFolder(), this);
                        dialog->setAttribute(Qt::WA_DeleteOnClose);
                        dialog->open();
                    })
        ->setObjectName("editModels");
    settings
        ->addAction(tr("Prompt &Templates…"), this,
                    [this] {
                        auto *dialog = new TemplateDialog(m_engine->dataFolder(), this);
                        dialog->setAttribute(Qt::WA_DeleteOnClose);
                        dialog->open();
                    })
        ->setObjectName("editTemplates");
    const auto showCommands = [this] {
        auto *dialog =
            new CommandsDialog({.options = m_defaults, .dataFolder = m_engine->dataFolder()}, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    };
    settings->addAction(tr("&Commands…"), this, showCommands)->setObjectName("editCommands");
    const auto showServers = [this] { (new McpDialog(m_engine->dataFolder(), this))->open(); };
    settings->addAction(tr("MC&P Servers…"), this, showServers)->setObjectName("editMcpServers");

    m_speak = settings->addAction(tr("Read This Run &Aloud"), this, [this](bool on) {
        m_speechProblem->clear();
        m_speaker->setOn(currentPage()->session()->id(), on);
    });
    m_speak->setObjectName("readAloud");
    m_speak->setCheckable(true);
    m_speechProblem->setObjectName("speechProblem");
    connect(m_speechProblem->addButton(tr("Dismiss")), &QPushButton::clicked, m_speechProblem,
            &Banner::clear);
    connect(m_feed, &RunFeed::recorded, m_speaker, &Speaker::take);
    connect(m_speaker, &Speaker::failed, this, [this](const QString &problem) {
        m_speechProblem->showMessage(Tone::Warning, problem);
        refreshFrame();
    });
}

void MainWindow::layOut()
{
    m_problem->setObjectName("journalProblem");
    auto *welcome = new WelcomePage(m_newAgent);
    connect(welcome, &WelcomePage::exampleChosen, this,
            [this](const Example &example) { wizard()->showExample(example); });
    m_stack->addWidget(welcome);
    m_columns->addWidget(makeRunsColumn());
    m_columns->addWidget(
        windowColumnOf({m_toolBar, m_chores, m_problem, m_speechProblem, makeKeyBanner(), m_stack}));
    m_columns->addWidget(m_side);
    m_columns->setChildrenCollapsible(false);
    m_columns->setStretchFactor(1, 3);
    m_columns->setStretchFactor(2, 2);
    m_columns->setSizes({200, 640, 440});
    setCentralWidget(m_columns);
    setStatusBar(m_statusBar);
    setWindowIcon(QIcon(":/icons/reins.svg"));
    resize(1280, 720);
    m_stack->setFocus();

    const QSettings saved(layoutFile(), QSettings::IniFormat);
    restoreGeometry(saved.value("geometry").toByteArray());
    m_columns->restoreState(saved.value("columns").toByteArray());
}

QWidget *MainWindow::makeRunsColumn()
{
    auto *bar = new QToolBar;
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize(m_toolBar->iconSize());
    bar->addAction(m_newAgent);
    bar->widgetForAction(m_newAgent)->setObjectName("newAgentButton");
    return windowColumnOf({bar, m_runList});
}

Banner *MainWindow::makeKeyBanner()
{
    auto *banner = new Banner;
    banner->setObjectName("keyProblem");
    connect(banner->addButton(tr("Dismiss")), &QPushButton::clicked, banner, &Banner::clear);
    connect(&m_keys, &ServerKeys::failed, banner,
            [banner](const QString &problem) { banner->showMessage(Tone::Warning, problem); });
    return banner;
}

QString MainWindow::layoutFile() const
{
    return QDir(m_engine->dataFolder()).filePath("window.ini");
}

void MainWindow::start(const RunOptions &options)
{
    loadRuns();
    if (m_keys.isLoading()) {
        connect(&m_keys, &ServerKeys::loaded, this, [this, options] { start(options); });
        return;
    }
    const Secrets secrets = m_keys.secretsFor(options);
    onReady(m_engine->start(options, secrets), this, [this, options, secrets](const Result<QString> &run) {
        if (run) {
            selectRun(*run);
            return;
        }
        wizard()->setOptions(options, secrets);
        wizard()->showProblem(run.error());
    });
}

void MainWindow::welcome()
{
    loadRuns([this] {
        if (m_runs->rowCount() == 0)
            wizard()->open();
        else if (!currentPage())
            selectRun(m_runs->summary(m_runs->index(0)).id);
    });
}

void MainWindow::compare(const QString &runA, const QString &runB)
{
    (new CompareWindow(m_engine, runA, runB, this))->show();
}

RunWizard *MainWindow::wizard()
{
    if (!m_wizard) {
        m_wizard = new RunWizard(m_engine, this);
        m_wizard->modelForm()->useKeys(&m_keys);
        m_wizard->modelForm()->lookForServersAt(m_localServers);
        RunOptions options = m_defaults;
        options.holdPrompts = true;
        m_wizard->setOptions(options, m_keys.secretsFor(options));
        connect(m_wizard, &QDialog::accepted, this, &MainWindow::startFromWizard);
    }
    return m_wizard;
}

void MainWindow::startFromWizard()
{
    RunOptions options = m_wizard->options();
    if (const Result<> supplied = supplyExampleFiles(options); !supplied) {
        m_wizard->showProblem(supplied.error());
        return;
    }
    m_keys.remember(options, m_wizard->secrets());
    onReady(m_engine->start(options, m_wizard->secrets()), this, [this, options](const Result<QString> &run) {
        if (!run) {
            m_wizard->showProblem(run.error());
            return;
        }
        saveDefaults(m_engine->dataFolder(), options);
        selectRun(*run);

        // The next agent keeps the server and limits, but inherits no goals, folder, approvals or grants.
        RunOptions next = loadDefaults(m_engine->dataFolder());
        next.baseUrl = options.baseUrl;
        next.profile = options.profile;
        next.model = options.model;
        next.cheapModel = options.cheapModel;
        next.localModel = options.localModel;
        next.holdPrompts = true;
        m_wizard->setOptions(next, m_keys.secretsFor(next));
    });
}

void MainWindow::rerun(RunOptions options)
{
    // A fresh folder, so that the first run's files stay as it left them.
    options.workspace.clear();
    options.lastingEdits.clear();
    wizard()->setOptions(options, m_keys.secretsFor(options));
    wizard()->open();
}

void MainWindow::openLibrary()
{
    auto *library = new LibraryDialog(m_engine, this);
    library->setAttribute(Qt::WA_DeleteOnClose);
    connect(library, &LibraryDialog::runWanted, this, [this](const Lessons &entry) {
        RunOptions options = wizard()->options();
        options.strategy = "meta";
        options.agent = {};
        options.task = entry.goal;
        options.constraints = entry.constraints;
        options.tips = entry.tips;
        rerun(options);
    });
    library->open();
}

void MainWindow::loadRuns(const std::function<void()> &then)
{
    onReady(m_engine->runs(), this, [this, then](const Result<QList<RunSummary>> &runs) {
        m_problem->showMessage(Tone::Bad, runs ? QString() : runs.error());
        if (!runs)
            return;
        m_runs->merge(m_trials->listed(*runs));
        for (const QString &run : m_pages.keys()) {
            if (const QModelIndex index = m_runs->indexOf(run); index.isValid())
                m_pages[run]->session()->refresh(m_runs->summary(index));
            else
                m_pages.take(run)->deleteLater();
        }
        if (then)
            then();
    });
}

void MainWindow::takeRun(const RunSummary &summary)
{
    if (m_trials->keepsBack(summary))
        return;
    // A run needs its page from the start, since holds and streams are not in the journal.
    if (summary.status == RunStatus::Running && !m_pages.contains(summary.id))
        addPage(summary, true);
    m_runs->update(summary);
}

void MainWindow::selectRun(const QString &run)
{
    m_runList->setCurrentIndex(m_runs->indexOf(run));
    m_stack->currentWidget()->setFocus();
}

void MainWindow::showRun(const QModelIndex &index)
{
    if (!index.isValid()) {
        m_stack->setCurrentIndex(0);
        m_toolBar->setPage(nullptr);
        m_side->setSession(nullptr);
        m_statusBar->clearRun();
        refreshFrame();
        return;
    }
    const RunSummary summary = m_runs->summary(index);
    RunPage *page = m_pages.value(summary.id);
    if (!page)
        page = addPage(summary, false);
    m_stack->setCurrentWidget(page);
    m_toolBar->setPage(page);
    m_side->setSession(page->session());
    refreshFrame();
    dropIdlePages();
}

RunPage *MainWindow::addPage(const RunSummary &summary, bool ours)
{
    auto *session = new RunSession(m_feed, summary, ours);
    auto *page = new RunPage(session, &m_keys);
    m_pages.insert(summary.id, page);
    m_stack->addWidget(page);
    connect(session, &RunSession::changed, this, &MainWindow::refreshFrame);
    connect(page, &RunPage::requestChosen, m_side, &SidePanels::showRequest);
    connect(page, &RunPage::fileChosen, m_side, &SidePanels::showFile);
    connect(page, &RunPage::sourceChosen, m_side, &SidePanels::showSource);
    connect(page, &RunPage::defaultsChanged, this, &MainWindow::takeNewDefaults);
    connect(page, &RunPage::sendPromptWanted, m_side, &SidePanels::sendHeldPrompt);
    connect(page, &RunPage::editPromptWanted, m_side, &SidePanels::editHeldPrompt);
    connect(page, &RunPage::writeReplyWanted, m_side, &SidePanels::writeReply);
    connect(page->rewindTools(), &RewindTools::forked, this, &MainWindow::selectRun);
    connect(page, &RunPage::rerunWanted, this,
            [this, session] { rerun(session->options().value_or(m_defaults)); });
    return page;
}

void MainWindow::showStep(const QString &run, int step, const QString &text)
{
    if (const std::optional<RunSummary> running = m_trials->reveal(run))
        takeRun(*running);
    // The list may not have the run yet, or may have it no longer.
    loadRuns([this, run, step, text] {
        if (!m_runs->indexOf(run).isValid())
            return;
        selectRun(run);
        if (step > 0)
            currentPage()->showStep(step, text);
    });
}

void MainWindow::dropIdlePages()
{
    for (RunPage *page : m_pages.values()) {
        if (page != currentPage() && page->isIdle()) {
            m_pages.remove(page->session()->id());
            page->deleteLater();
        }
    }
}

void MainWindow::refreshFrame()
{
    QString title = tr("Reins");
    m_speak->setEnabled(currentPage() != nullptr);
    m_trials->setShownRun(currentPage() ? currentPage()->session()->summary() : RunSummary());
    if (const RunPage *page = currentPage()) {
        const std::optional<RunOptions> &options = page->session()->options();
        m_speak->setChecked(m_speaker->isOn(page->session()->id(), options && options->speak));
        m_statusBar->showRun(*page->session());
        title = tr("%1 – Reins").arg(page->session()->summary().title.simplified());
    }
    const int waiting = m_runs->waitingRuns();
    setWindowTitle(waiting > 0 ? tr("(%1 waiting) %2").arg(QString::number(waiting), title) : title);
}

void MainWindow::takeNewDefaults()
{
    m_defaults = withPreferencesOf(loadDefaults(m_engine->dataFolder()), m_defaults);
    if (m_wizard)
        m_wizard->setPreferences(withPreferencesOf(m_defaults, m_wizard->options()),
                                 m_keys.secretsFor(m_defaults));
}

void MainWindow::askBeforeQuitting(qsizetype liveRuns)
{
    const QString text =
        liveRuns == 1
            ? tr("A run is under way. It will be paused, and you can resume it later.")
            : tr("%1 runs are under way. They will be paused, and you can resume them later.").arg(liveRuns);
    auto *question =
        new QMessageBox(QMessageBox::Question, tr("Quit Reins"), text, QMessageBox::Cancel, this);
    question->setObjectName("quitQuestion");
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton *quit = question->addButton(tr("Pause and quit"), QMessageBox::AcceptRole);
    quit->setObjectName("pauseAndQuit");
    question->setDefaultButton(quit);
    connect(
        quit, &QPushButton::clicked, this,
        [this] {
            m_quitConfirmed = true;
            close();
        },
        Qt::QueuedConnection);
    question->open();
}

RunPage *MainWindow::currentPage() const
{
    return qobject_cast<RunPage *>(m_stack->currentWidget());
}

void MainWindow::changeEvent(QEvent *event)
{
    QMainWindow::changeEvent(event);
    // Another process may have written to the journal meanwhile.
    if (event->type() == QEvent::ActivationChange && isActiveWindow())
        loadRuns();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    const qsizetype liveRuns =
        std::ranges::count_if(m_pages, [](const RunPage *page) { return page->session()->isRunningHere(); })
        + m_trials->unlistedLiveRuns();
    if (liveRuns > 0 && !std::exchange(m_quitConfirmed, false)) {
        event->ignore();
        askBeforeQuitting(liveRuns);
        return;
    }
    if (!m_side->confirmClose()) {
        event->ignore();
        return;
    }
    QSettings saved(layoutFile(), QSettings::IniFormat);
    saved.setValue("geometry", saveGeometry());
    saved.setValue("columns", m_columns->saveState());
    QMainWindow::closeEvent(event);
}

} // namespace reins
