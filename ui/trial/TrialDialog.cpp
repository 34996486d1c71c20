#include "ui/trial/TrialDialog.h"

#include "agent/FigureText.h"
#include "engine/Engine.h"
#include "engine/fork/Fork.h"
#include "session/ServerKeys.h"
#include "trial/Cure.h"
#include "trial/Improver.h"
#include "trial/Reports.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/trial/TrialFields.h"
#include "ui/trial/VariantsEditor.h"
#include "ui/wizard/ModelForm.h"
#include "ui/wizard/RunSettingsDialog.h"
#include "util/Async.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QGroupBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

namespace reins {

TrialDialog::TrialDialog(Engine *engine, ServerKeys *keys, trial::Trial trial, int lastStep, QWidget *parent)
    : QDialog(parent)
    , m_engine(engine)
    , m_keys(keys)
    , m_trial(std::move(trial))
    , m_variants(new VariantsEditor(m_trial.variants, &m_trial.base, engine->dataFolder()))
    , m_repeat(trialCountField(1, trial::Trial::mostRuns, m_trial.repeat))
    , m_jobs(trialCountField(1, 64, m_trial.jobs))
    , m_timeLimit(trialCountField(0, 1'000'000, m_trial.timeLimit))
    , m_budget(makeTrialBudgetField())
    , m_mode(new QComboBox)
    , m_summary(new QLabel)
    , m_problem(new Banner)
    , m_start(new QPushButton(themedIcon("play"), tr("Start")))
{
    setObjectName("trialDialog");
    setWindowTitle(tr("New Trial: %1").arg(m_trial.name));
    setAttribute(Qt::WA_DeleteOnClose);
    m_summary->setObjectName("trialSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_problem->setObjectName("trialProblem");
    m_start->setObjectName("startTrial");
    QPushButton *settings = makeButton(tr("Model and &settings…"), "trialSettings");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_start, QDialogButtonBox::AcceptRole);
    buttons->addButton(settings, QDialogButtonBox::ResetRole);

    auto *tasks = new QFormLayout;
    if (m_trial.tasks.first().parent.isEmpty())
        addTaskList(tasks);
    else
        addForkFields(tasks, lastStep);
    auto *top = new QHBoxLayout;
    top->addLayout(tasks, 1);
    top->addSpacing(12);
    top->addLayout(makeLimits());
    auto *variants = new QGroupBox(tr("Variants"));
    auto *inside = new QVBoxLayout(variants);
    inside->addWidget(m_variants);
    // What is adopted afterwards must be what was tried.
    const trial::Variant *improved = m_trial.improved();
    if (improved || m_trial.cure) {
        auto *lessons = new Banner;
        lessons->setObjectName("proposedLessons");
        inside->addWidget(lessons);
        lessons->showMessage(
            Tone::Accent,
            improved
                ? tr("A plain retry, beside a prompt with these lessons added:\n%1")
                      .arg(trial::lessonsText(improved->lessons))
                : tr("A plain retry, beside one with this cure:\n%1").arg(trial::cureText(*m_trial.cure)));
        m_variants->hide();
    }
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addSpacing(6);
    layout->addWidget(variants, 1);
    layout->addWidget(m_summary);
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(780, m_variants->isHidden() ? sizeHint().height() : 640);

    connect(m_variants, &VariantsEditor::changed, this, &TrialDialog::summarise);
    connect(m_repeat, &QSpinBox::valueChanged, this, &TrialDialog::summarise);
    connect(m_budget, &QDoubleSpinBox::valueChanged, this, &TrialDialog::summarise);
    connect(settings, &QPushButton::clicked, this, &TrialDialog::changeSettings);
    connect(buttons, &QDialogButtonBox::accepted, this, &TrialDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    if (m_check) {
        m_check->setFocus();
        // The first is the yardstick.
        m_variants->choose(static_cast<int>(m_trial.variants.size()) - 1);
    }
    summarise();
}

void TrialDialog::addForkFields(QFormLayout *form, int lastStep)
{
    const trial::TrialTask &task = m_trial.tasks.first();
    m_step = trialCountField(0, lastStep, task.forkStep);
    m_step->setSpecialValueText(tr("The start"));
    m_step->setPrefix(tr("The end of step "));
    m_check = new QLineEdit(task.check);
    m_check->setPlaceholderText(tr("Such as: grep -qx 42 total.txt"));
    addField(form, tr("&From:"), m_step, "trialStep");
    addField(form, tr("&Check:"), m_check, "trialCheck");
    form->addRow(QString(),
                 makeHint(tr("A run passes if this shell command exits with 0 in its workspace afterwards. "
                             "The agent is not shown it.")));
}

void TrialDialog::addTaskList(QFormLayout *form)
{
    m_tasks = new QListWidget;
    m_tasks->setSpacing(2);
    m_tasks->setWrapping(true);
    m_tasks->setResizeMode(QListView::Adjust);
    for (const trial::TrialTask &task : std::as_const(m_trial.tasks)) {
        auto *item = new QListWidgetItem(task.name, m_tasks);
        item->setCheckState(Qt::Checked);
        item->setToolTip("<p>" + task.text.left(600).toHtmlEscaped() + "</p><code>"
                         + task.check.left(600).toHtmlEscaped() + "</code>");
    }
    addField(form, tr("&Tasks:"), m_tasks, "trialTasks");
    connect(m_tasks, &QListWidget::itemChanged, this, &TrialDialog::summarise);
}

QFormLayout *TrialDialog::makeLimits()
{
    m_timeLimit->setSpecialValueText(tr("None"));
    m_timeLimit->setSuffix(tr(" s a run"));
    m_budget->setValue(m_trial.base.budgetLimit());
    // In the order of ApprovalMode.
    m_mode->addItems(
        {tr("No commands"), tr("Reading only"), tr("Changes to the workspace"), tr("The network too")});
    m_mode->setCurrentIndex(std::to_underlying(m_trial.base.approval.mode));
    m_mode->setToolTip(tr("Nobody is asked in a trial. Any other command is refused."));
    auto *form = new QFormLayout;
    addField(form, tr("&Repeats:"), m_repeat, "trialRepeat");
    addField(form, tr("At &once:"), m_jobs, "trialJobs");
    addField(form, tr("Time &limit:"), m_timeLimit, "trialTimeLimit");
    addField(form, tr("&Budget:"), m_budget, "trialBudget");
    addField(form, tr("&Allow:"), m_mode, "trialMode");
    return form;
}

void TrialDialog::changeSettings()
{
    const RunOptions base = chosen().base;
    auto *dialog = new RunSettingsDialog(m_engine, base, m_keys->secretsFor(base), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->modelForm()->useKeys(m_keys);
    dialog->offerApply();
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_trial.base = dialog->options();
        m_keys->remember(m_trial.base, dialog->secrets());
        m_budget->setValue(m_trial.base.budgetLimit());
        m_mode->setCurrentIndex(std::to_underlying(m_trial.base.approval.mode));
        summarise();
    });
    dialog->open();
}

trial::Trial TrialDialog::chosen() const
{
    trial::Trial trial = m_trial;
    if (m_tasks) {
        for (int row = m_tasks->count() - 1; row >= 0; --row) {
            if (m_tasks->item(row)->checkState() != Qt::Checked)
                trial.tasks.removeAt(row);
        }
    } else {
        trial.tasks.first() = trial.taskOf({.task = trial.tasks.first().name, .forkStep = m_step->value()});
        trial.tasks.first().check = m_check->text().trimmed();
    }
    trial.variants = m_variants->variants();
    trial.repeat = m_repeat->value();
    trial.jobs = m_jobs->value();
    trial.timeLimit = m_timeLimit->value();
    if (m_budget->value() != trial.base.budgetLimit())
        trial.base.setBudget(m_budget->value());
    trial.base.approval.mode = static_cast<ApprovalMode>(m_mode->currentIndex());
    return trial;
}

void TrialDialog::summarise()
{
    const trial::Trial trial = chosen();
    const RunOptions &base = trial.base;
    const qint64 runs = trial.tasks.size() * trial.variants.size() * trial.repeat;
    const QString model = base.localModel.isEmpty() ? base.model : QFileInfo(base.localModel).fileName();
    const QString steps = base.maxSteps == 1 ? tr("1 step") : tr("%L1 steps").arg(base.maxSteps);
    m_summary->setText(QStringList{
        runs == 1 ? tr("1 run of at most %1.").arg(steps)
                  : tr("%L1 runs of at most %2 each.").arg(runs).arg(steps),
        base.budgetLimit() > 0 ? (base.budget > 0 ? tr("They share a budget of %1.")
                                                  : tr("Those whose model has a price share a budget of %1."))
                                     .arg(dollarText(base.budgetLimit()))
                               : tr("There is no budget."),
        model.isEmpty() ? tr("The trial has no model yet.") : tr("The trial's model is %1.").arg(model),
        m_variants->remarkOnTwins()}
                           .join(' ')
                           .trimmed());
}

Result<> TrialDialog::checkChoices(const trial::Trial &trial) const
{
    if (trial.tasks.isEmpty())
        return failure(tr("Choose at least one task."));
    if (trial.tasks.first().check.isEmpty())
        return failure(tr("Give a check, by which a run passes or fails."));
    for (const trial::Variant &variant : trial.variants) {
        if (trial.tasks.first().forkStep > 0 && !variant.strategy.isEmpty()
            && variant.strategy != trial.base.strategy)
            return failure(tr("“%1” has another strategy than the run, so the trial must be from the start.")
                               .arg(variant.name));
    }
    return m_variants->check();
}

void TrialDialog::accept()
{
    const trial::Trial trial = chosen();
    if (const Result<> checked = checkChoices(trial); !checked) {
        showProblem(checked.error());
        return;
    }
    m_start->setEnabled(false);
    const trial::TrialTask &task = trial.tasks.first();
    if (task.parent.isEmpty()) {
        create(trial);
        return;
    }
    onReady(forkPoint(*m_engine, task.parent, task.forkStep), this,
            [this, trial](const Result<ForkPoint> &point) {
                if (!point) {
                    showProblem(point.error());
                    return;
                }
                // The goals of that moment.
                trial::Trial fromStep = trial;
                fromStep.base.task = point->options.task;
                fromStep.base.agent = point->options.agent;
                create(fromStep);
            });
}

void TrialDialog::create(const trial::Trial &trial)
{
    const auto prepare = std::bind_front(trial::TrialFolder::createIfReady, m_engine->dataFolder(), trial);
    onReady(inWorker(prepare), this, [this](const Result<trial::TrialFolder> &folder) {
        if (!folder) {
            showProblem(folder.error());
            return;
        }
        emit made(*folder);
        QDialog::accept();
    });
}

void TrialDialog::showProblem(const QString &problem)
{
    m_start->setEnabled(true);
    m_problem->showMessage(Tone::Bad, problem);
}

} // namespace reins
