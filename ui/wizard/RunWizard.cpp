#include "ui/wizard/RunWizard.h"

#include "engine/Engine.h"
#include "ui/wizard/AdvancedForm.h"
#include "ui/wizard/AgentSetupForm.h"
#include "ui/wizard/FormPage.h"
#include "ui/wizard/LimitsForm.h"
#include "ui/wizard/ModelForm.h"
#include "ui/wizard/SandboxForm.h"
#include "ui/wizard/StrategyForm.h"
#include "ui/wizard/WebForm.h"
#include "ui/wizard/WorkspaceField.h"

#include <QAbstractButton>
#include <QFormLayout>
#include <QGridLayout>
#include <QGroupBox>
#include <QTabWidget>

namespace reins {

RunWizard::RunWizard(Engine *engine, QWidget *parent)
    : QWizard(parent)
    , m_model(new ModelForm(engine))
    , m_agent(new AgentSetupForm(engine, m_model))
    , m_strategy(new StrategyForm(m_agent, m_model))
    , m_workspace(new WorkspaceField(engine->dataFolder()))
    , m_limits(new LimitsForm)
    , m_sandbox(new SandboxForm)
    , m_web(new WebForm)
    , m_advanced(new AdvancedForm)
    , m_runTabs(new QTabWidget)
{
    setObjectName("runWizard");
    setWindowTitle(tr("New Agent"));
    setWizardStyle(ModernStyle);
    setSubTitleFormat(Qt::PlainText);
    setOption(NoBackButtonOnStartPage);
    setButtonText(FinishButton, tr("&Start"));
    addPages();
    resize(900, 620);

    connect(m_model, &ModelForm::changed, this, [this] { m_limits->setPrice(m_model->price()); });
    connect(m_limits, &LimitsForm::changed, this, [this] { m_agent->setBudget(m_limits->budget()); });
    connect(m_agent, &AgentSetupForm::budgetLoaded, m_limits, &LimitsForm::setBudget);
    setOptions({.holdPrompts = true}, {});
}

QList<OptionsForm *> RunWizard::runForms() const
{
    return {m_limits, m_sandbox, m_web, m_advanced};
}

void RunWizard::addPages()
{
    auto *model = new FormPage(tr("Model"), tr("Step 1 of 3. Choose the model that the agent thinks with."),
                               m_model, [this] { return m_model->problem(); });
    auto *agent = new FormPage(tr("Agent"), {}, m_strategy, [this] { return m_strategy->problem(); });
    auto *run =
        new FormPage(tr("Run"), tr("Step 3 of 3. Decide where the agent works, and how far it may go alone."),
                     makeRunForm(), [this] { return checkRunForm(); });
    addPage(model);
    addPage(agent);
    addPage(run);

    connect(m_model, &ModelForm::changed, model, &FormPage::clearProblem);
    connect(m_strategy, &StrategyForm::changed, agent, &FormPage::clearProblem);
    connect(m_workspace, &WorkspaceField::changed, run, &FormPage::clearProblem);
    for (const OptionsForm *form : runForms())
        connect(form, &OptionsForm::changed, run, &FormPage::clearProblem);
    connect(this, &QWizard::currentIdChanged, this, [this, agent, run] {
        if (currentPage() == agent) {
            agent->setSubTitle(
                tr("Step 2 of 3. Choose how the agent works, and say what it should do. The model is “%1”.")
                    .arg(m_model->model()));
            m_strategy->focusTask();
        } else if (currentPage() == run) {
            m_workspace->setRunTitle(options().title());
        }
    });
}

QWidget *RunWizard::makeRunForm()
{
    const auto boxed = [](const QString &title, QWidget *form) {
        auto *box = new QGroupBox(title);
        (new QVBoxLayout(box))->addWidget(form);
        return box;
    };
    auto *form = new QWidget;
    auto *grid = new QGridLayout(form);
    grid->setContentsMargins({});
    grid->setSpacing(12);
    auto *folderRow = new QFormLayout;
    folderRow->addRow(tr("Workspace:"), m_workspace);
    grid->addLayout(folderRow, 0, 0, 1, 2);
    grid->addWidget(boxed(tr("Approval and limits"), m_limits), 1, 0);
    grid->addWidget(boxed(tr("What code may reach"), m_sandbox), 1, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 1);

    m_runTabs->setObjectName("runTabs");
    m_runTabs->addTab(form, tr("Basics"));
    m_runTabs->addTab(m_web, tr("Web"));
    m_runTabs->addTab(m_advanced, tr("More"));
    for (int tab = 0; tab < m_runTabs->count(); ++tab)
        m_runTabs->widget(tab)->setContentsMargins(12, 12, 12, 12);
    return m_runTabs;
}

QString RunWizard::checkRunForm() const
{
    for (const auto &[tab, problem] : {std::pair(0, m_limits->problem()), std::pair(0, m_sandbox->problem()),
                                       std::pair(1, m_web->problem()), std::pair(2, m_advanced->problem())}) {
        if (!problem.isEmpty()) {
            m_runTabs->setCurrentIndex(tab);
            return problem;
        }
    }
    m_runTabs->setCurrentIndex(0);
    return m_workspace->prepare();
}

void RunWizard::setOptions(const RunOptions &options, const Secrets &secrets)
{
    m_given = options;
    m_model->setOptions(options, secrets);
    m_strategy->setOptions(options);
    m_workspace->setFolder(options.workspace);
    for (OptionsForm *form : runForms())
        form->setOptions(options, secrets);

    restart();
}

void RunWizard::setPreferences(const RunOptions &options, const Secrets &secrets)
{
    m_given.approval.allowHosts = options.approval.allowHosts;
    m_given.approval.denyHosts = options.approval.denyHosts;
    m_web->setOptions(options, secrets);
    m_advanced->setOptions(options, secrets);
}

RunOptions RunWizard::options() const
{
    RunOptions options = m_given;
    m_model->applyTo(options);
    m_strategy->applyTo(options);
    options.workspace = m_workspace->folder();
    for (const OptionsForm *form : runForms())
        form->applyTo(options);
    return options;
}

Secrets RunWizard::secrets() const
{
    Secrets secrets;
    m_model->applyKeysTo(secrets);
    for (const OptionsForm *form : runForms())
        form->applyKeysTo(secrets);
    return secrets;
}

void RunWizard::openPastModel()
{
    open();
    if (currentId() == startId() && m_model->problem().isEmpty())
        next();
}

void RunWizard::showExample(const Example &example)
{
    m_strategy->showExample(example);
    restart();
    openPastModel();
}

void RunWizard::showProblem(const QString &problem)
{
    while (nextId() >= 0 && validateCurrentPage())
        next();
    if (!isVisible())
        open();
    qobject_cast<FormPage *>(currentPage())->showProblem(problem);
}

// QWizard would forget its page on Cancel, and stay on the last one after Finish.
void RunWizard::done(int result)
{
    if (result == Accepted) {
        if (!validateCurrentPage())
            return;
        restart();
    }
    QDialog::done(result); // NOLINT(bugprone-parent-virtual-call)
}

} // namespace reins
