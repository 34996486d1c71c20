#include "trial/TrialRunner.h"

#include "agent/FigureText.h"
#include "trial/AttemptDriver.h"
#include "trial/Reports.h"
#include "trial/TrialRemoval.h"

namespace reins::trial {

TrialRunner::TrialRunner(Engine &engine, Trial trial, TrialFolder folder, QHash<QString, Secrets> secrets,
                         QObject *parent)
    : QObject(parent)
    , m_engine(engine)
    , m_trial(std::move(trial))
    , m_folder(std::move(folder))
    , m_secrets(std::move(secrets))
{
}

Result<> TrialRunner::start()
{
    m_lock = m_folder.lock();
    if (!m_lock)
        return failure(tr("This trial is running in another window or terminal."));
    const Result<Results> stored = m_folder.results();
    if (!stored)
        return failure(stored.error());
    m_results = *stored;
    for (qsizetype index = 0; index < m_results.attempts.size(); ++index) {
        // A bisection has made up for those that could not be judged.
        if (const Attempt &attempt = m_results.attempts.at(index);
            m_results.bisect ? attempt.outcome == Outcome::Pending : !attempt.judged())
            m_waiting.append(index);
    }
    checkBudget();
    QMetaObject::invokeMethod(this, &TrialRunner::fillJobs, Qt::QueuedConnection);
    return {};
}

void TrialRunner::stop()
{
    m_isEnding = true;
    m_waiting.clear();
    for (AttemptDriver *driver : std::as_const(m_drivers))
        driver->stop();
}

void TrialRunner::fillJobs()
{
    while (m_drivers.size() < m_trial.jobs && (!m_waiting.isEmpty() || addFork()))
        begin(m_waiting.takeFirst());
    if (m_drivers.isEmpty()) {
        m_lock.reset();
        if (m_results.complete())
            m_problem.clear();
        emit finished();
    }
}

bool TrialRunner::addFork()
{
    const std::optional<int> step = m_isEnding ? std::nullopt : m_results.nextFork();
    if (!step)
        return false;
    const qsizetype index = m_results.attempts.size();
    m_results.attempts.append({.task = m_results.tasks.first(),
                               .variant = m_results.variants.first(),
                               .number = int(index) + 1,
                               .forkStep = step});
    m_waiting.append(index);
    keep(index, m_results.attempts.last());
    return !m_isEnding;
}

void TrialRunner::begin(qsizetype index)
{
    const Attempt attempt = m_results.attempts.at(index);
    const Result<RunOptions> options = m_trial.optionsFor(attempt);
    if (!options) {
        windDown(options.error());
        return;
    }
    AttemptDriver::Brief brief{m_trial.taskOf(attempt), *options, m_secrets.value(attempt.variant),
                               m_trial.timeLimit, m_trial.variant(attempt.variant).files};
    brief.options.workspace = m_folder.workspaceOf(index);
    auto *driver = new AttemptDriver(m_engine, brief, attempt, this);
    m_drivers.insert(index, driver);
    connect(driver, &AttemptDriver::progressed, this,
            [this, index](const Attempt &now) { keep(index, now); });
    connect(driver, &AttemptDriver::ended, this, [this, index](const Attempt &now) {
        constexpr int mostOutagesInARow = 20;
        constexpr int mostForksLostInARow = 3;
        m_drivers.take(index)->deleteLater();
        keep(index, now);
        if (now.judged())
            removeJudgedWorkspace(m_engine, now.run, m_folder.workspaceOf(index));
        emit attemptEnded(index);
        const bool isLost =
            now.outcome == Outcome::Outage || (m_results.bisect && now.outcome == Outcome::Error);
        m_outagesInARow = isLost ? m_outagesInARow + 1 : 0;
        if (m_results.bisect && m_outagesInARow >= mostForksLostInARow)
            windDown(
                tr("%1 forks in a row could not be judged. %2").arg(mostForksLostInARow).arg(now.reason));
        else if (m_outagesInARow >= mostOutagesInARow)
            windDown(
                tr("The server stopped %1 runs in a row, so no more were started.").arg(mostOutagesInARow));
        fillJobs();
    });
}

void TrialRunner::keep(qsizetype index, const Attempt &attempt)
{
    m_results.attempts[index] = attempt;
    if (const Result<> recorded = m_folder.record(index, attempt); !recorded)
        windDown(recorded.error());
    checkBudget();
    emit changed(index);
}

void TrialRunner::checkBudget()
{
    const double budget = m_trial.base.budgetLimit();
    if (budget > 0 && m_results.spent() >= budget) {
        windDown(tr("The budget of %1 is used up: %2 is spent. Raise it to carry on.")
                     .arg(dollarText(budget), dollarText(m_results.spent())));
    }
}

void TrialRunner::windDown(const QString &problem)
{
    m_problem = problem;
    m_isEnding = true;
    m_waiting.clear();
    for (AttemptDriver *driver : std::as_const(m_drivers))
        driver->pause();
}

} // namespace reins::trial
