#include "ui/trial/TrialPage.h"

#include "agent/FigureText.h"
#include "engine/Engine.h"
#include "session/ServerKeys.h"
#include "trial/Cure.h"
#include "trial/Improver.h"
#include "trial/Reports.h"
#include "trial/TrialRunner.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/templates/TemplateSaver.h"
#include "ui/trial/BisectView.h"
#include "ui/trial/ResultsView.h"
#include "ui/trial/TrialFields.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDoubleSpinBox>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>

namespace reins {

static TrialView *viewOf(const StoredTrial &stored)
{
    if (stored.trial.bisect)
        return new BisectView(stored.trial.tasks.first().parent, stored.results);
    return new ResultsView(stored.results);
}

TrialPage::TrialPage(Engine *engine, const ServerKeys *keys, const StoredTrial &stored, QWidget *parent)
    : QWidget(parent)
    , m_engine(engine)
    , m_keys(keys)
    , m_folder(stored.folder)
    , m_trial(stored.trial)
    , m_progress(new QProgressBar)
    , m_state(new QLabel)
    , m_budget(makeTrialBudgetField())
    , m_stop(makeButton(tr("&Stop"), "stopTrial"))
    , m_resume(makeButton(tr("&Resume"), "resumeTrial"))
    , m_improve(makeButton(tr("&Improve a prompt"), "improvePrompt"))
    , m_keep(makeButton(tr("&Keep a prompt"), "keepPrompt"))
    , m_again(makeButton(tr("Run a&gain…"), "repeatTrial"))
    , m_saver(new TemplateSaver(engine->dataFolder()))
    , m_notice(new Banner)
    , m_lessons(new Banner)
    , m_adoptLessons(m_lessons->addButton(tr("&Adopt"), "adoptLessons"))
    , m_view(viewOf(stored))
{
    m_progress->setAccessibleName(tr("Runs that have ended"));
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(160, 10);
    m_progress->setMaximum(m_trial.bisect ? m_trial.bisect->mostRuns
                                          : std::max(1, static_cast<int>(stored.results.attempts.size())));
    m_state->setObjectName("trialState");
    m_budget->setObjectName("raisedBudget");
    m_budget->setValue(m_trial.base.budgetLimit());
    m_stop->setIcon(themedIcon("stop"));
    m_resume->setIcon(themedIcon("play"));
    m_notice->setObjectName("trialNotice");
    m_lessons->setObjectName("trialLessons");
    m_improve->setToolTip(
        tr("Ask the model what a variant's failures teach, and try that on the other tasks."));
    m_keep->setIcon(themedIcon("save"));
    m_keep->setToolTip(tr("Save a variant's prompt as your own template, for all later runs."));
    m_again->setIcon(themedIcon("refresh"));
    m_again->setToolTip(tr("See these tasks and variants, and start a new trial from them."));
    fillMenus();
    layOut();

    m_refresh.setSingleShot(true);
    m_refresh.setInterval(100);
    connect(&m_refresh, &QTimer::timeout, this, &TrialPage::refresh);
    connect(m_stop, &QPushButton::clicked, this, [this] { m_runner->stop(); });
    connect(m_resume, &QPushButton::clicked, this, &TrialPage::resume);
    connect(m_adoptLessons, &QPushButton::clicked, this,
            m_trial.cure ? &TrialPage::keepCure : &TrialPage::adoptLessons);
    if (const auto *bisection = qobject_cast<BisectView *>(m_view))
        connect(bisection, &BisectView::cureWanted, this, &TrialPage::askForCure);
    connect(m_again, &QPushButton::clicked, this, &TrialPage::proposeAgain);
    showLessons();
    refresh();
}

TrialPage::~TrialPage()
{
    m_improving.request_stop();
}

void TrialPage::layOut()
{
    auto *bar = new QHBoxLayout;
    bar->addWidget(m_progress);
    bar->addWidget(m_state, 1);
    bar->addWidget(m_budget);
    bar->addWidget(m_resume);
    bar->addWidget(m_stop);
    bar->addWidget(m_keep);
    bar->addWidget(m_improve);
    bar->addWidget(m_again);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(bar);
    layout->addWidget(m_notice);
    layout->addWidget(m_saver);
    layout->addWidget(m_lessons);
    layout->addWidget(m_view, 1);
}

void TrialPage::fillMenus()
{
    m_improve->setMenu(new QMenu(m_improve));
    m_keep->setMenu(new QMenu(m_keep));
    for (const trial::Variant &variant : std::as_const(m_trial.variants)) {
        const QString text = QString(variant.name).replace('&', "&&");
        m_improve->menu()->addAction(text, this, [this, name = variant.name] { improve(name); });
        // Lessons are added to the user's template, rather than put in its place.
        if (!variant.templates.isEmpty() && !m_trial.improved() && !m_trial.cure) {
            m_keep->menu()->addAction(
                text, this, [this, variant] { m_saver->save(variant.templates, !variant.edits.isEmpty()); });
        }
    }
}

void TrialPage::proposeAgain()
{
    trial::Trial again = m_trial;
    again.shard = again.shards = 1;
    emit trialProposed(again);
}

Secrets TrialPage::secretsOf(const trial::Variant &variant) const
{
    return m_keys->secretsFor(m_trial.optionsFor(variant).value_or(m_trial.base));
}

void TrialPage::run()
{
    QHash<QString, Secrets> secrets;
    for (const trial::Variant &variant : std::as_const(m_trial.variants))
        secrets.insert(variant.name, secretsOf(variant));
    auto runner = std::make_unique<trial::TrialRunner>(*m_engine, m_trial, m_folder, secrets, this);
    const Result<> started = runner->start();
    m_notice->showMessage(Tone::Bad, started ? QString() : started.error());
    if (!started)
        return;
    m_runner = runner.release();
    connect(m_runner, &trial::TrialRunner::changed, this, [this] {
        if (!m_refresh.isActive())
            m_refresh.start();
    });
    connect(m_runner, &trial::TrialRunner::finished, this, &TrialPage::takeEnd);
    refresh();
}

void TrialPage::takeStored(const trial::Results &results)
{
    if (m_runner)
        return;
    m_view->setResults(results, {});
    refresh();
}

void TrialPage::resume()
{
    if (m_budget->value() != m_trial.base.budgetLimit())
        m_trial.base.setBudget(m_budget->value());
    m_resume->setEnabled(false);
    const auto prepare = [trial = m_trial, folder = m_folder, dataFolder = m_engine->dataFolder()] {
        const Result<> ready = trial.checkReady(dataFolder);
        return ready ? folder.save(trial) : ready;
    };
    onReady(inWorker(prepare), this, [this](const Result<> &prepared) {
        m_resume->setEnabled(true);
        if (prepared)
            run();
        else
            m_notice->showMessage(Tone::Bad, prepared.error());
    });
}

void TrialPage::takeEnd()
{
    m_view->setResults(m_runner->results(), {});
    m_notice->showMessage(Tone::Warning, m_runner->problem());
    std::exchange(m_runner, nullptr)->deleteLater();
    refresh();
}

void TrialPage::refresh()
{
    const bool running = m_runner != nullptr;
    if (running)
        m_view->setResults(m_runner->results(), m_runner->running());
    const trial::Results &results = m_view->results();
    const auto judged = static_cast<int>(std::ranges::count_if(results.attempts, &trial::Attempt::judged));
    const QString stand = running ? tr("Running") : results.complete() ? tr("Finished") : tr("Paused");
    QString state =
        m_trial.bisect
            ? tr("%1: %2 of at most %3 forks judged").arg(stand).arg(judged).arg(m_trial.bisect->mostRuns)
            : tr("%1: %2 of %3 runs judged").arg(stand).arg(judged).arg(results.attempts.size());
    const bool hasBudget = m_trial.base.budget > 0 || (m_trial.base.budgetLimit() > 0 && results.spent() > 0);
    if (hasBudget)
        state += tr(", %1 of %2").arg(dollarText(results.spent()), dollarText(m_trial.base.budgetLimit()));
    else if (results.spent() > 0)
        state += ", " + dollarText(results.spent());
    m_state->setText(state);
    m_progress->setValue(results.complete() ? m_progress->maximum() : judged);
    m_stop->setVisible(running);
    m_resume->setVisible(!running && !results.complete());
    m_budget->setVisible(!running && !results.complete() && hasBudget);
    // The improver learns from one task, and is judged on another.
    m_improve->setVisible(!running && m_trial.tasks.size() > 1 && results.count(trial::Outcome::Failed) > 0);
    m_keep->setVisible(!running && !m_keep->menu()->isEmpty());
    m_again->setVisible(!running);
    m_adoptLessons->setEnabled(results.complete());
}

void TrialPage::improve(const QString &variant)
{
    m_improve->setEnabled(false);
    m_notice->showMessage(Tone::Muted, tr("Asking the improver about the failures of %1…").arg(variant));
    const auto proposal =
        trial::proposeImprovement(*m_engine, m_trial, m_view->results(), variant,
                                  secretsOf(m_trial.variant(variant)), m_improving.get_token());
    onReady(proposal, this, [this](const Result<trial::Trial> &proposed) {
        m_improve->setEnabled(true);
        m_notice->showMessage(Tone::Warning, proposed ? QString() : proposed.error());
        if (proposed)
            emit trialProposed(*proposed);
    });
}

void TrialPage::askForCure()
{
    auto *bisection = qobject_cast<BisectView *>(m_view);
    bisection->setAskingForCure(true);
    m_notice->showMessage(Tone::Muted, tr("Asking the model what went wrong…"));
    const auto proposal = trial::proposeCure(*m_engine, m_trial, m_view->results(),
                                             secretsOf(m_trial.variants.first()), m_improving.get_token());
    onReady(proposal, this, [this, bisection](const Result<trial::Trial> &proposed) {
        bisection->setAskingForCure(false);
        m_notice->showMessage(Tone::Warning, proposed ? QString() : proposed.error());
        if (proposed)
            emit trialProposed(*proposed);
    });
}

void TrialPage::keepCure()
{
    const trial::Cure cure = m_trial.cure.value_or(trial::Cure());
    if (!trial::canKeepCure(m_trial)) {
        QGuiApplication::clipboard()->setText(cure.text);
        m_notice->showMessage(Tone::Good,
                              tr("The rule is on the clipboard, for you to put into your program."));
    } else if (const Result<> kept = trial::keepCure(m_trial, m_engine->dataFolder()); !kept) {
        m_notice->showMessage(Tone::Bad, kept.error());
    } else {
        m_adoptLessons->hide();
        m_lessons->showMessage(Tone::Good, tr("Kept, for all later runs: %1").arg(cure.text));
    }
}

void TrialPage::showLessons()
{
    if (m_trial.cure) {
        m_lessons->showMessage(Tone::Accent, trial::cureText(*m_trial.cure));
        m_adoptLessons->setText(trial::canKeepCure(m_trial) ? tr("&Keep the cure") : tr("Co&py the rule"));
    }
    if (const trial::Variant *improved = m_trial.improved()) {
        m_lessons->showMessage(Tone::Accent, tr("On trial, on tasks that the improver did not see:\n%1")
                                                 .arg(trial::lessonsText(improved->lessons)));
    }
}

void TrialPage::adoptLessons()
{
    const trial::Variant &improved = *m_trial.improved();
    const Result<> adopted = trial::adoptLessons(improved, m_engine->dataFolder());
    if (!adopted) {
        m_notice->showMessage(Tone::Bad, adopted.error());
        return;
    }
    m_adoptLessons->hide();
    m_lessons->showMessage(
        Tone::Good,
        tr("Adopted. The lessons are now in the template %1, which Settings ▸ Prompt Templates can change.")
            .arg(trial::mainTemplateOf(improved.strategy)));
}

} // namespace reins
