#include "ui/wizard/RunSettingsDialog.h"

#include "ui/common/Banner.h"
#include "ui/wizard/AdvancedForm.h"
#include "ui/wizard/CheckField.h"
#include "ui/wizard/LimitsForm.h"
#include "ui/wizard/ModelForm.h"
#include "ui/wizard/SandboxForm.h"
#include "ui/wizard/WebForm.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QTabWidget>

namespace reins {

RunSettingsDialog::RunSettingsDialog(Engine *engine, RunOptions options, const Secrets &secrets,
                                     QWidget *parent)
    : QDialog(parent)
    , m_given(std::move(options))
    , m_tabs(new QTabWidget)
    , m_problem(new Banner)
    , m_model(new ModelForm(engine))
    , m_limits(new LimitsForm)
    , m_sandbox(new SandboxForm)
    , m_web(new WebForm)
    , m_advanced(new AdvancedForm)
    , m_check(new CheckField)
{
    setObjectName("runSettings");
    setWindowTitle(tr("Run Settings"));
    m_problem->setObjectName("problem");
    m_tabs->setObjectName("settingsTabs");
    m_tabs->addTab(m_model, tr("Model"));
    m_tabs->addTab(m_limits, tr("Approval and limits"));
    m_tabs->addTab(m_sandbox, tr("What code may reach"));
    m_tabs->addTab(m_web, tr("Web"));
    m_tabs->addTab(m_advanced, tr("More"));
    m_tabs->addTab(m_check, tr("Check"));
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        m_tabs->widget(tab)->setContentsMargins(12, 12, 12, 12);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Resume"));
    buttons->button(QDialogButtonBox::Ok)->setObjectName("resumeWithSettings");

    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(680, 480);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_model, &ModelForm::changed, this, [this] { m_limits->setPrice(m_model->price()); });
    for (OptionsForm *form : forms()) {
        connect(form, &OptionsForm::changed, m_problem, &Banner::clear);
        form->setOptions(m_given, secrets);
    }
    m_check->setCommand(m_given.check);
}

QList<OptionsForm *> RunSettingsDialog::forms() const
{
    return {m_model, m_limits, m_sandbox, m_web, m_advanced};
}

RunOptions RunSettingsDialog::options() const
{
    RunOptions options = m_given;
    for (const OptionsForm *form : forms())
        form->applyTo(options);
    options.check = m_check->command();
    return options;
}

Secrets RunSettingsDialog::secrets() const
{
    Secrets secrets;
    for (const OptionsForm *form : forms())
        form->applyKeysTo(secrets);
    return secrets;
}

void RunSettingsDialog::showPageFor(StopCause cause)
{
    if (cause == StopCause::StepLimit) {
        m_tabs->setCurrentWidget(m_limits);
        m_limits->focusSteps();
    } else if (cause == StopCause::Budget) {
        m_tabs->setCurrentWidget(m_limits);
        m_limits->focusBudget();
    } else {
        m_tabs->setCurrentWidget(m_model);
    }
}

void RunSettingsDialog::offerApply()
{
    findChild<QDialogButtonBox *>()->button(QDialogButtonBox::Ok)->setText(tr("Apply"));
}

void RunSettingsDialog::showLimits()
{
    m_tabs->setCurrentWidget(m_limits);
}

void RunSettingsDialog::showSearchProvider()
{
    m_tabs->setCurrentWidget(m_web);
    m_web->setFocus();
}

void RunSettingsDialog::accept()
{
    for (OptionsForm *form : forms()) {
        if (const QString problem = form->problem(); !problem.isEmpty()) {
            m_tabs->setCurrentWidget(form);
            m_problem->showMessage(Tone::Bad, problem);
            return;
        }
    }
    QDialog::accept();
}

} // namespace reins
