#include "ui/rewind/ForkDialog.h"

#include "session/RunSession.h"
#include "session/ServerKeys.h"
#include "strategies/Registry.h"
#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/common/ParagraphEdit.h"
#include "ui/common/StatusText.h"
#include "ui/editor/CodeEditor.h"
#include "ui/rewind/ConsentBanner.h"
#include "ui/wizard/ModelForm.h"
#include "ui/wizard/RunSettingsDialog.h"
#include "ui/wizard/WorkspaceField.h"
#include "util/Async.h"

#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

namespace reins {

using ForkStart = ForkRequest::Start;

static QAbstractButton *choiceOf(const QButtonGroup *starts, ForkStart start)
{
    return starts->button(std::to_underlying(start));
}

ForkDialog::ForkDialog(RunSession *parentRun, ServerKeys *keys, int step, QWidget *parent)
    : QDialog(parent)
    , m_parent(parentRun)
    , m_keys(keys)
    , m_form(new QFormLayout)
    , m_step(new QSpinBox)
    , m_starts(new QButtonGroup(this))
    , m_reply(new CodeEditor)
    , m_task(new ParagraphEdit(1, 4))
    , m_message(new ParagraphEdit(2, 4))
    , m_model(new QLabel)
    , m_workspace(new WorkspaceField(parentRun->engine()->dataFolder()))
    , m_problem(new Banner)
    , m_consent(new ConsentBanner(parentRun))
    , m_settings(makeButton(tr("Change model or &settings…"), "forkSettings"))
    , m_fork(new QPushButton(themedIcon("fork"), tr("Fork")))
{
    setObjectName("forkDialog");
    setWindowTitle(tr("Fork"));
    m_step->setRange(0, parentRun->summary().steps);
    m_step->setValue(step);
    m_step->setPrefix(tr("The end of step "));
    m_step->setSpecialValueText(tr("The start"));
    m_reply->setWrapping(true);
    m_reply->setMinimumHeight(4 * fontMetrics().height());
    m_workspace->useForFork();
    m_workspace->setRunTitle(parentRun->summary().title);
    m_problem->setObjectName("forkProblem");
    m_fork->setObjectName("startFork");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_fork, QDialogButtonBox::AcceptRole);

    addField(m_form, tr("From:"), m_step, "forkStep");
    m_form->addRow(tr("Next step:"), makeStartChoices());
    addField(m_form, tr("Reply:"), m_reply, "forkReply");
    addField(m_form, guideFor(parentRun->summary().strategy).taskLabel + ':', m_task, "forkTask");
    addField(m_form, tr("Message:"), m_message, "forkMessage");
    m_form->addRow(tr("Model:"), makeModelRow());
    m_form->addRow(tr("Workspace:"), m_workspace);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(makeHint(
        parentRun->isRecording()
            ? tr("The program runs again in the sandbox, on a copy of its files. Up to that step it gets the "
                 "recorded replies, and then the model is asked with your key.")
            : tr("A new run, with its own copy of the files of that moment. This run stays as it is.")));
    layout->addWidget(m_consent);
    m_form->setRowVisible(m_message, !parentRun->isRecording());
    connect(m_consent, &ConsentBanner::agreed, this, &ForkDialog::refresh);
    layout->addLayout(m_form, 1);
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    m_fork->setDefault(true);
    setMinimumWidth(660);
    resize(660, 520);

    connect(buttons, &QDialogButtonBox::accepted, this, &ForkDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ForkDialog::reject);
    connect(m_step, &QSpinBox::valueChanged, this, &ForkDialog::loadPoint);
    connect(m_starts, &QButtonGroup::idClicked, this, &ForkDialog::refresh);
    connect(m_message, &QTextEdit::textChanged, this, &ForkDialog::refresh);
    connect(m_task, &QTextEdit::textChanged, this, &ForkDialog::refresh);
    connect(m_message, &ParagraphEdit::returnPressed, m_fork, &QPushButton::click);
    connect(m_settings, &QPushButton::clicked, this, &ForkDialog::changeSettings);
    loadPoint();
}

void ForkDialog::addEdits(const QList<LastingEdit> &edits)
{
    m_edits = edits;
    if (edits.isEmpty())
        return;
    auto *list = new QLabel(editsText(edits));
    list->setObjectName("forkEdits");
    list->setTextFormat(Qt::PlainText);
    list->setWordWrap(true);
    m_form->insertRow(1, tr("With your edit:"), list);
}

QWidget *ForkDialog::makeStartChoices()
{
    auto *choices = new QWidget;
    auto *layout = new QVBoxLayout(choices);
    layout->setContentsMargins({});
    const auto add = [&](ForkStart start, const QString &name, const QString &text) {
        auto *choice = new QRadioButton(text);
        choice->setObjectName(name);
        m_starts->addButton(choice, std::to_underlying(start));
        layout->addWidget(choice);
    };
    add(ForkStart::AsUsual, "forkAsUsual", tr("&Ask the model again"));
    add(ForkStart::HoldPrompts, "forkWithPrompt", tr("Hold the &prompt, for me to edit"));
    add(ForkStart::GivenReply, "forkWithReply", tr("Use a &reply of mine, with no model call"));
    add(ForkStart::HoldCommands, "forkWithCommand",
        tr("Keep the reply, and hold its &command for me to edit"));
    choiceOf(m_starts, ForkStart::AsUsual)->setChecked(true);
    return choices;
}

QWidget *ForkDialog::makeModelRow()
{
    m_model->setObjectName("forkModel");
    m_model->setTextFormat(Qt::PlainText);
    m_model->setMinimumWidth(1);
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(m_model, 1);
    layout->addWidget(m_settings);
    return row;
}

void ForkDialog::loadPoint()
{
    m_problem->clear();
    refresh();
    const int step = m_step->value();
    onReady(forkPoint(*m_parent->engine(), m_parent->id(), step), this,
            [this, step](const Result<ForkPoint> &point) {
                if (step != m_step->value())
                    return;
                if (!point) {
                    m_problem->showMessage(Tone::Bad, point.error());
                    return;
                }
                m_pointStep = step;
                takePoint(*point);
            });
}

/// What the user has typed stays.
void ForkDialog::takePoint(const ForkPoint &point)
{
    const ForkPoint before = std::exchange(m_point, point);
    if (m_task->value() == before.options.task)
        m_task->setValue(point.options.task);
    if (m_message->value() == before.message)
        m_message->setValue(point.message);
    if (m_reply->text() == before.reply.value_or(QString())) {
        const QString reply = point.reply.value_or(QString());
        m_reply->setLanguageFor(reply.trimmed().startsWith('{') ? QString("reply.json") : QString());
        m_reply->setText(reply);
    }
    choiceOf(m_starts, ForkStart::GivenReply)->setEnabled(point.reply.has_value());
    choiceOf(m_starts, ForkStart::HoldCommands)->setEnabled(point.hasCommands);
    if (!m_starts->checkedButton()->isEnabled())
        choiceOf(m_starts, ForkStart::AsUsual)->setChecked(true);
    refresh();
}

void ForkDialog::changeSettings()
{
    const RunOptions present = options();
    auto *dialog = new RunSettingsDialog(m_parent->engine(), present, m_keys->secretsFor(present), this);
    dialog->modelForm()->useKeys(m_keys);
    dialog->offerApply();
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_changes = dialog->options();
        m_keys->remember(dialog->options(), dialog->secrets());
        refresh();
    });
    dialog->open();
}

RunOptions ForkDialog::options() const
{
    RunOptions options = m_changes.value_or(m_point.options);
    options.agent = m_point.options.agent;
    options.lastingEdits = m_point.options.lastingEdits + m_edits;
    // An agent that has goals no longer reads its task.
    options.task = options.agent.goals.isEmpty() ? m_task->value() : m_point.options.task;
    options.workspace = m_workspace->folder();
    return options;
}

ForkStart ForkDialog::start() const
{
    return static_cast<ForkStart>(m_starts->checkedId());
}

void ForkDialog::accept()
{
    m_problem->showMessage(Tone::Bad, m_workspace->prepare());
    if (!m_problem->text().isEmpty())
        return;
    const ForkRequest request{.parent = m_parent->id(),
                              .step = m_pointStep,
                              .options = options(),
                              .start = start(),
                              .reply = m_reply->text(),
                              .message = m_message->value().trimmed()};
    m_starting = true;
    refresh();
    onReady(m_parent->engine()->startFork(request, m_keys->secretsFor(request.options)), this,
            [this](const Result<QString> &run) {
                m_starting = false;
                if (!run) {
                    m_problem->showMessage(Tone::Bad, run.error());
                    refresh();
                    return;
                }
                QDialog::accept();
                emit forked(*run);
            });
}

void ForkDialog::reject()
{
    if (!m_starting)
        QDialog::reject();
}

void ForkDialog::refresh()
{
    const RunOptions chosen = options();
    const bool ready = m_pointStep == m_step->value() && !m_starting && !m_consent->isWanted();
    const bool toldMore = !m_message->value().trimmed().isEmpty() || chosen.task != m_point.options.task;
    m_reply->setEnabled(start() == ForkStart::GivenReply);
    m_form->setRowVisible(m_task,
                          m_pointStep >= 0 && chosen.agent.goals.isEmpty() && !m_parent->isRecording());
    m_message->setPlaceholderText(m_point.finished
                                      ? tr("The run had finished here, so say what is to be done next")
                                      : tr("Optional: tell the agent something first"));
    m_model->setText(chosen.localModel.isEmpty() ? chosen.model : QFileInfo(chosen.localModel).fileName());
    m_settings->setEnabled(ready);
    m_fork->setEnabled(ready && (toldMore || !m_point.finished));
    m_fork->setText(m_starting ? tr("Copying files…") : tr("Fork"));
}

} // namespace reins
