#include "ui/wizard/AgentSetupForm.h"

#include "config/AgentFile.h"
#include "engine/Engine.h"
#include "ui/common/AgentForm.h"
#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "ui/common/ParagraphEdit.h"
#include "ui/wizard/ModelForm.h"
#include "util/Async.h"

#include <QBoxLayout>
#include <QGroupBox>
#include <QLabel>
#include <QPushButton>

namespace reins {

AgentSetupForm::AgentSetupForm(Engine *engine, const ModelForm *model, QWidget *parent)
    : QWidget(parent)
    , m_engine(engine)
    , m_model(model)
    , m_task(new ParagraphEdit(2, 4))
    , m_draft(makeButton({}, "draftAgent"))
    , m_status(new Banner)
    , m_form(new AgentForm)
    , m_restore(makeButton(tr("Bring back the previous agent"), "restoreAgent"))
{
    m_task->setObjectName("task");
    m_task->setAccessibleName(tr("What the agent should do"));
    m_task->setPlaceholderText(tr("In one sentence, what should the agent do?"));
    setFocusProxy(m_task);
    m_status->setObjectName("agentStatus");
    QPushButton *loadButton = makeButton(tr("Load from file…"), "loadAgent");
    QPushButton *saveButton = makeButton(tr("Save to file…"), "saveAgent");

    auto *taskRow = new QHBoxLayout;
    taskRow->addWidget(m_task);
    taskRow->addWidget(m_draft, 0, Qt::AlignTop);
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(loadButton);
    buttons->addWidget(saveButton);
    buttons->addStretch();
    buttons->addWidget(m_restore);
    auto *box = new QGroupBox(tr("Agent"));
    (new QVBoxLayout(box))->addWidget(m_form);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(taskRow);
    layout->addWidget(m_status);
    layout->addWidget(box, 1);
    layout->addLayout(buttons);

    connect(m_task, &QTextEdit::textChanged, this, &AgentSetupForm::changed);
    connect(m_form, &AgentForm::changed, this, &AgentSetupForm::changed);
    connect(m_task, &ParagraphEdit::returnPressed, this, &AgentSetupForm::draft);
    connect(m_draft, &QPushButton::clicked, this, [this] { m_drafting ? setDrafting(false) : draft(); });
    connect(m_restore, &QPushButton::clicked, this, [this] { replaceAgent(AgentProfile(m_replaced)); });
    const QString filter = tr("Agent files (*.yaml *.yml);;All files (*)");
    connect(loadButton, &QPushButton::clicked, this, [this, filter] {
        connect(askForFile(this, tr("Load Agent"), filter, m_path), &QFileDialog::fileSelected, this,
                &AgentSetupForm::load);
    });
    connect(saveButton, &QPushButton::clicked, this, [this, filter] {
        connect(askWhereToSave(this, tr("Save Agent"), filter, m_path), &QFileDialog::fileSelected, this,
                &AgentSetupForm::save);
    });
}

void AgentSetupForm::setOptions(const RunOptions &options)
{
    setDrafting(false);
    m_task->setValue(options.task);
    m_form->setAgent(options.agent);
    m_restore->hide();
}

void AgentSetupForm::applyTo(RunOptions &options) const
{
    options.task = m_task->value();
    options.agent = m_form->agent();
}

QString AgentSetupForm::problem() const
{
    const AgentProfile agent = m_form->agent();
    if (m_drafting)
        return tr("The model is still drafting the agent. Wait for it, or stop it.");
    // With a sentence alone, the run drafts the agent itself.
    if (agent == AgentProfile())
        return m_task->value().isEmpty() ? tr("Say what the agent should do, or fill in its goals.")
                                         : QString();
    return agent.goals.isEmpty() ? tr("Give the agent at least one goal.") : QString();
}

void AgentSetupForm::draft()
{
    if (m_task->value().isEmpty()) {
        m_status->showMessage(Tone::Warning, tr("First say what the agent should do."));
        return;
    }
    setDrafting(true);
    m_status->showMessage(Tone::Accent, tr("%1 is drafting a name, a role and goals…").arg(m_model->model()));
    onReady(m_engine->draftAgent(m_model->endpoint(), m_model->model(), m_task->value()), this,
            [this, version = m_draftVersion](const Result<AgentProfile> &agent) {
                if (version != m_draftVersion)
                    return;
                if (agent) {
                    replaceAgent(*agent);
                    return;
                }
                setDrafting(false);
                m_status->showMessage(Tone::Bad, agent.error());
            });
}

void AgentSetupForm::setDrafting(bool drafting)
{
    ++m_draftVersion;
    m_drafting = drafting;
    m_draft->setText(drafting ? tr("Stop drafting") : tr("Draft the agent"));
    m_status->clear();
    emit changed();
}

void AgentSetupForm::replaceAgent(const AgentProfile &agent)
{
    setDrafting(false);
    m_replaced = m_form->agent();
    m_restore->setVisible(m_replaced != AgentProfile());
    m_form->setAgent(agent);
}

void AgentSetupForm::load(const QString &path)
{
    const Result<AgentFile> file = AgentFile::load(path);
    if (!file) {
        m_status->showMessage(Tone::Bad, file.error());
        return;
    }
    m_path = path;
    replaceAgent(file->agent);
    if (file->budget > 0)
        emit budgetLoaded(file->budget);
}

void AgentSetupForm::save(const QString &path)
{
    if (const Result<> saved = AgentFile{m_form->agent(), m_budget}.save(path); !saved) {
        m_status->showMessage(Tone::Bad, saved.error());
        return;
    }
    m_path = path;
    m_status->showMessage(Tone::Good, tr("Saved to %1.").arg(path));
}

} // namespace reins
