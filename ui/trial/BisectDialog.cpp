#include "ui/trial/BisectDialog.h"

#include "trial/RunBisection.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/trial/TrialFields.h"
#include "util/Async.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace reins {

BisectDialog::BisectDialog(QString dataFolder, trial::Trial trial, QWidget *parent)
    : QDialog(parent)
    , m_dataFolder(std::move(dataFolder))
    , m_trial(std::move(trial))
    , m_check(new QLineEdit(m_trial.tasks.first().check))
    , m_runs(trialCountField(1, trial::BisectLimits::mostRunsAllowed,
                             m_trial.bisect.value_or(trial::BisectLimits()).mostRuns))
    , m_steps(trialCountField(1, 1'000'000, m_trial.base.maxSteps))
    , m_jobs(trialCountField(1, 64, m_trial.jobs))
    , m_budget(makeTrialBudgetField())
    , m_summary(new QLabel)
    , m_problem(new Banner)
    , m_start(new QPushButton(themedIcon("play"), tr("Start")))
{
    setObjectName("bisectDialog");
    setWindowTitle(tr("Find the Step at Fault"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_check->setPlaceholderText(tr("Such as: python3 -m unittest"));
    m_budget->setValue(m_trial.base.budgetLimit());
    m_summary->setObjectName("bisectSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_problem->setObjectName("bisectProblem");
    m_start->setObjectName("startBisect");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_start, QDialogButtonBox::AcceptRole);

    auto *form = new QFormLayout;
    addField(form, tr("&Check:"), m_check, "bisectCheck");
    form->addRow(QString(), makeHint(tr("A fork passes if this shell command exits with 0 in its workspace "
                                        "afterwards. The agent's answer is in the file $ANSWER_FILE.")));
    addField(form, tr("Most &forks:"), m_runs, "bisectRuns");
    addField(form, tr("&Steps for each:"), m_steps, "bisectSteps");
    addField(form, tr("At &once:"), m_jobs, "bisectJobs");
    addField(form, tr("&Budget:"), m_budget, "bisectBudget");
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(makeHint(tr("Reins forks the run at chosen steps, runs each fork to its end, and finds "
                                  "where the chance of passing falls. Your folder stays as it is.")));
    layout->addLayout(form);
    layout->addWidget(m_summary);
    layout->addWidget(m_problem);
    layout->addStretch();
    layout->addWidget(buttons);
    m_start->setDefault(true);
    setMinimumWidth(620);

    for (const QSpinBox *count : {m_runs, m_steps})
        connect(count, &QSpinBox::valueChanged, this, &BisectDialog::summarise);
    connect(m_budget, &QDoubleSpinBox::valueChanged, this, &BisectDialog::summarise);
    connect(buttons, &QDialogButtonBox::accepted, this, &BisectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    summarise();
}

trial::Trial BisectDialog::chosen() const
{
    trial::Trial trial = m_trial;
    trial.tasks.first().check = m_check->text().trimmed();
    trial::BisectLimits limits = trial.bisect.value_or(trial::BisectLimits());
    limits.mostRuns = m_runs->value();
    trial.bisect = limits;
    trial.base.maxSteps = m_steps->value();
    trial.jobs = m_jobs->value();
    if (m_budget->value() != trial.base.budgetLimit())
        trial.base.setBudget(m_budget->value());
    return trial;
}

void BisectDialog::summarise()
{
    m_summary->setText(trial::bisectionSizeText(chosen()));
}

void BisectDialog::accept()
{
    if (m_check->text().trimmed().isEmpty()) {
        m_problem->showMessage(Tone::Bad, tr("Give a check, by which a fork passes or fails."));
        return;
    }
    m_start->setEnabled(false);
    onReady(inWorker(std::bind_front(trial::TrialFolder::createIfReady, m_dataFolder, chosen())), this,
            [this](const Result<trial::TrialFolder> &folder) {
                m_start->setEnabled(true);
                if (!folder) {
                    m_problem->showMessage(Tone::Bad, folder.error());
                    return;
                }
                emit made(*folder);
                QDialog::accept();
            });
}

} // namespace reins
