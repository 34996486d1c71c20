#include "ui/trial/TrialsTab.h"

#include "config/Settings.h"
#include "engine/Engine.h"
#include "engine/fork/Fork.h"
#include "trial/RunBisection.h"
#include "trial/TrialFile.h"
#include "trial/TrialRemoval.h"
#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "ui/common/Labels.h"
#include "ui/common/WindowTabs.h"
#include "ui/trial/BisectDialog.h"
#include "ui/trial/TrialDialog.h"
#include "ui/trial/TrialPage.h"
#include "ui/trial/TrialView.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>

namespace reins {

static Result<StoredTrial> readStoredTrial(const trial::TrialFolder &folder)
{
    const Result<trial::Trial> trial = folder.trial();
    const Result<trial::Results> results = trial ? folder.results() : failure(trial.error());
    if (!results)
        return failure(results.error());
    return StoredTrial{folder, *trial, *results};
}

TrialsTab::TrialsTab(Engine *engine, ServerKeys *keys, const RunOptions *defaults, QWidget *parent)
    : QWidget(parent)
    , m_engine(engine)
    , m_keys(keys)
    , m_defaults(defaults)
    , m_chooser(new QComboBox)
    , m_problem(new Banner)
    , m_delete(makeButton(tr("&Delete…"), "deleteTrial"))
    , m_question(new Banner)
    , m_stack(new QStackedWidget)
{
    setObjectName("trialsTab");
    setWindowTitle(tr("Trials"));
    m_chooser->setObjectName("trialChooser");
    m_chooser->setAccessibleName(tr("Trial"));
    m_chooser->setPlaceholderText(tr("No trials yet"));
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_problem->setObjectName("trialWindowProblem");
    QPushButton *file = makeButton(tr("Open a tria&l file…"), "openTrialFile");
    QPushButton *suite = makeButton(tr("Try the &built-in tasks…"), "trySuite");
    m_question->setObjectName("trialQuestion");
    m_delete->setIcon(themedIcon("remove"));
    m_delete->setEnabled(false);
    file->setIcon(themedIcon("folder"));
    suite->setIcon(themedIcon("goal"));
    QLabel *empty = makePlaceholder(
        "noTrials",
        tr("A trial runs tasks several times, to find out which prompt, model or strategy works.\n"
           "Begin with the built-in tasks, a trial file, or Run ▸ Try Several Times."));
    m_stack->addWidget(empty);

    auto *bar = new QHBoxLayout;
    bar->addWidget(m_chooser, 1);
    bar->addWidget(m_delete);
    bar->addWidget(file);
    bar->addWidget(suite);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(bar);
    layout->addWidget(m_problem);
    layout->addWidget(m_question);
    layout->addWidget(m_stack, 1);

    connect(m_chooser, &QComboBox::activated, this, &TrialsTab::showChosen);
    connect(m_chooser, &QComboBox::activated, m_question, &Banner::clear);
    connect(m_delete, &QPushButton::clicked, this, &TrialsTab::askToDelete);
    connect(file, &QPushButton::clicked, this, &TrialsTab::chooseFile);
    connect(suite, &QPushButton::clicked, this, [this] { tryFile(trial::suitePath()); });
}

void TrialsTab::present()
{
    listTrials();
    WindowTabs::present(this);
}

void TrialsTab::chooseFile()
{
    connect(askForFile(this, tr("Open a Trial File"), tr("Trial files (*.yaml *.yml);;All files (*)")),
            &QFileDialog::fileSelected, this, &TrialsTab::tryFile);
}

void TrialsTab::tryFile(const QString &path)
{
    onReady(inWorker([path] { return trial::loadTrialFile(path); }), this,
            [this](Result<trial::Trial> trial) {
                m_problem->showMessage(Tone::Bad, trial ? QString() : trial.error());
                if (!trial)
                    return;
                trial->base = loadDefaults(m_engine->dataFolder());
                if (trial->base.model.isEmpty() && trial->base.localModel.isEmpty())
                    trial->base = *m_defaults;
                trial->base.agent = {};
                trial->base.approval.mode = ApprovalMode::Workspace;
                offer(*trial);
            });
}

void TrialsTab::tryRun(const QString &run, const trial::ProposedEdit &proposed)
{
    onReady(m_engine->runs(), this, [this, run, proposed](const Result<QList<RunSummary>> &listed) {
        const QList<RunSummary> runs = listed.value_or(QList<RunSummary>());
        if (const auto found = std::ranges::find(runs, run, &RunSummary::id); found != runs.end())
            offerRun(*found, proposed);
        else
            m_problem->showMessage(Tone::Bad, listed ? tr("That run has been deleted.") : listed.error());
    });
}

void TrialsTab::offerRun(const RunSummary &run, const trial::ProposedEdit &proposed)
{
    onReady(forkPoint(*m_engine, run.id, 0), this, [this, run, proposed](const Result<ForkPoint> &point) {
        m_problem->showMessage(Tone::Bad, point ? QString() : point.error());
        if (!point)
            return;
        onReady(m_engine->options(run.id), this,
                [this, run, proposed, base = point->options](const Result<RunOptions> &present) {
                    offer(trial::trialOfRun(run, base, present.value_or(base).lastingEdits, proposed),
                          run.steps);
                });
    });
}

void TrialsTab::bisect(const QString &run)
{
    onReady(trial::planBisection(*m_engine, run), this, [this](const Result<trial::Trial> &trial) {
        m_problem->showMessage(Tone::Bad, trial ? QString() : trial.error());
        if (trial)
            offer(*trial);
    });
}

void TrialsTab::offer(const trial::Trial &trial, int lastStep)
{
    const auto openDialog = [this](auto *dialog) {
        connect(dialog, &std::remove_pointer_t<decltype(dialog)>::made, this,
                [this](const trial::TrialFolder &folder) {
                    m_toRun = folder.path();
                    listTrials(folder.path());
                });
        dialog->open();
    };
    if (trial.bisect)
        openDialog(new BisectDialog(m_engine->dataFolder(), trial, this));
    else
        openDialog(new TrialDialog(m_engine, m_keys, trial, lastStep, this));
}

void TrialsTab::listTrials(const QString &wanted)
{
    using Listing = std::pair<QList<trial::TrialFolder>, QStringList>;
    const auto list = [dataFolder = m_engine->dataFolder()] {
        Listing listing{trial::TrialFolder::all(dataFolder), {}};
        for (const trial::TrialFolder &folder : std::as_const(listing.first))
            listing.second << folder.name() + "  ·  "
                                  + QLocale().toString(folder.created(), QLocale::ShortFormat);
        return listing;
    };
    onReady(inWorker(list), this, [this, wanted](const Listing &listing) {
        const QString shown = wanted.isEmpty() ? m_folders.value(m_chooser->currentIndex()).path() : wanted;
        m_folders = listing.first;
        for (const QString &path : m_pages.keys()) {
            if (std::ranges::find(m_folders, path, &trial::TrialFolder::path) == m_folders.end())
                delete m_pages.take(path);
        }
        m_chooser->clear();
        m_chooser->addItems(listing.second);
        const auto found = std::ranges::find(m_folders, shown, &trial::TrialFolder::path);
        m_chooser->setCurrentIndex(found == m_folders.end() ? 0
                                                            : static_cast<int>(found - m_folders.begin()));
        m_delete->setEnabled(!m_folders.isEmpty());
        if (!m_folders.isEmpty())
            showChosen();
    });
}

void TrialsTab::askToDelete()
{
    const trial::TrialFolder folder = m_folders.at(m_chooser->currentIndex());
    m_question->removeButtons();
    QPushButton *confirm = m_question->addButton(tr("Delete"), "confirmDeleteTrial");
    QPushButton *keep = m_question->addButton(tr("Keep"), "keepTrial");
    for (const QPushButton *answer : {confirm, keep}) {
        connect(answer, &QPushButton::clicked, this, [this] {
            m_chooser->setFocus();
            m_question->clear();
        });
    }
    connect(confirm, &QPushButton::clicked, this, [this, folder] { remove(folder); });
    m_question->showMessage(Tone::Warning,
                            tr("Delete “%1”, with its runs and their workspaces? This cannot be undone.")
                                .arg(m_chooser->currentText().simplified()));
    keep->setFocus();
}

void TrialsTab::remove(const trial::TrialFolder &folder)
{
    m_problem->showMessage(Tone::Muted, tr("Deleting…"));
    onReady(deleteTrial(*m_engine, folder), this, [this](const Result<> &deleted) {
        m_problem->showMessage(Tone::Bad, deleted ? QString() : deleted.error());
        listTrials();
    });
}

void TrialsTab::showChosen()
{
    const trial::TrialFolder folder = m_folders.at(m_chooser->currentIndex());
    onReady(inWorker([folder] { return readStoredTrial(folder); }), this,
            [this](const Result<StoredTrial> &stored) {
                if (!stored) {
                    m_problem->showMessage(Tone::Bad, stored.error());
                    return;
                }
                const QString path = stored->folder.path();
                TrialPage *&page = m_pages[path];
                if (page) {
                    page->takeStored(stored->results);
                } else {
                    page = new TrialPage(m_engine, m_keys, *stored);
                    m_stack->addWidget(page);
                    connect(page, &TrialPage::trialProposed, this, [this](const trial::Trial &trial) {
                        offer(trial, trial.tasks.first().forkStep);
                    });
                    connect(page->view(), &TrialView::runWanted, this, &TrialsTab::runWanted);
                    connect(page->view(), &TrialView::comparisonWanted, this, &TrialsTab::comparisonWanted);
                }
                if (path == m_toRun) {
                    m_toRun.clear();
                    page->run();
                }
                if (path == m_folders.value(m_chooser->currentIndex()).path())
                    m_stack->setCurrentWidget(page);
            });
}

} // namespace reins
