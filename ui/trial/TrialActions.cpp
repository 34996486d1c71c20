#include "ui/trial/TrialActions.h"

#include "engine/Engine.h"
#include "ui/trial/TrialsTab.h"

#include <QMenu>

namespace reins {

TrialActions::TrialActions(Engine *engine, ServerKeys *keys, const RunOptions *defaults, QWidget *mainWindow)
    : QObject(mainWindow)
    , m_engine(engine)
    , m_keys(keys)
    , m_defaults(defaults)
    , m_mainWindow(mainWindow)
    , m_inTrial(engine->dataFolder())
    , m_tryRun(new QAction(tr("Try Se&veral Times…"), this))
    , m_bisect(new QAction(tr("F&ind the Step at Fault…"), this))
{
    m_tryRun->setObjectName("tryRun");
    m_bisect->setObjectName("bisect");
    connect(m_bisect, &QAction::triggered, this, &TrialActions::bisectShownRun);
    connect(m_tryRun, &QAction::triggered, this, [this] { presentWindow()->tryRun(m_shown.id); });
}

void TrialActions::tryEdit(const QString &run, const trial::ProposedEdit &proposed)
{
    presentWindow()->tryRun(run, proposed);
}

void TrialActions::bisectShownRun()
{
    presentWindow()->bisect(m_shown.id);
}

void TrialActions::addActionsTo(QMenu *fileMenu, QMenu *runMenu)
{
    fileMenu->addAction(tr("&Trials…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, this, &TrialActions::presentWindow)
        ->setObjectName("openTrials");
    runMenu->addAction(m_tryRun);
    runMenu->addAction(m_bisect);
}

void TrialActions::setShownRun(const RunSummary &run)
{
    m_shown = run;
    m_tryRun->setEnabled(!run.id.isEmpty());
    m_bisect->setEnabled(run.steps > 1 && run.status != RunStatus::Running);
}

TrialsTab *TrialActions::presentWindow()
{
    if (!m_window) {
        m_window = new TrialsTab(m_engine, m_keys, m_defaults, m_mainWindow);
        connect(m_window, &TrialsTab::runWanted, this, &TrialActions::runWanted);
        connect(m_window, &TrialsTab::comparisonWanted, this, &TrialActions::comparisonWanted);
    }
    m_window->present();
    return m_window;
}

bool TrialActions::hides(const RunSummary &run) const
{
    return m_inTrial(run) && !m_revealed.contains(run.id);
}

QList<RunSummary> TrialActions::listed(QList<RunSummary> runs) const
{
    runs.removeIf([this](const RunSummary &run) { return hides(run); });
    return runs;
}

bool TrialActions::keepsBack(const RunSummary &run)
{
    if (!hides(run))
        return false;
    if (run.status == RunStatus::Running)
        m_running.insert(run.id, run);
    else
        m_running.remove(run.id);
    return true;
}

std::optional<RunSummary> TrialActions::reveal(const QString &run)
{
    m_revealed.insert(run);
    return m_running.contains(run) ? std::optional(m_running.take(run)) : std::nullopt;
}

} // namespace reins
