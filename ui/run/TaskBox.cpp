#include "ui/run/TaskBox.h"

#include "config/FolderSettings.h"
#include "strategies/Registry.h"
#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "ui/common/ParagraphEdit.h"
#include "ui/common/StatusText.h"
#include "ui/common/ToolButton.h"
#include "ui/run/AttachmentBar.h"
#include "ui/run/FileCompleter.h"
#include "ui/settings/WindowSettings.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QPushButton>

namespace reins {

static QComboBox *makeTaskChoice(const QString &objectName, const QString &name)
{
    auto *choice = new QComboBox;
    choice->setObjectName(objectName);
    choice->setAccessibleName(name);
    choice->setToolTip(name);
    return choice;
}

TaskBox::TaskBox(QString dataFolder, QWidget *parent)
    : QWidget(parent)
    , m_dataFolder(std::move(dataFolder))
    , m_task(new ParagraphEdit(3, 10))
    , m_completer(new FileCompleter(m_task))
    , m_attachments(new AttachmentBar)
    , m_folder(makeTaskChoice("taskFolder", tr("Folder")))
    , m_strategy(makeTaskChoice("taskStrategy", tr("Strategy")))
    , m_approval(makeTaskChoice("taskApproval", tr("Approval")))
    , m_hold(new QCheckBox(tr("Hold prompts")))
    , m_model(makeToolButton("settings", {}, "taskModel"))
    , m_remembered(makeHint())
    , m_start(new QPushButton(themedIcon("send"), tr("Start")))
    , m_problem(new Banner)
{
    m_task->setObjectName("newTask");
    m_task->setAccessibleName(tr("Task"));
    m_task->setPlaceholderText(
        tr("Describe a task, and press Return. Name a file with @, or paste a picture."));
    m_folder->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_folder->setMinimumContentsLength(16);
    m_hold->setObjectName("taskHoldsPrompts");
    m_model->setToolTip(tr("Change the model or any other setting"));
    m_remembered->setObjectName("folderRemembers");
    m_start->setObjectName("startTask");
    m_problem->setObjectName("taskProblem");
    for (const Strategy &strategy : strategies())
        m_strategy->addItem(strategy.guide.title, strategy.guide.name);
    for (const ApprovalMode mode :
         {ApprovalMode::Ask, ApprovalMode::Reads, ApprovalMode::Workspace, ApprovalMode::All})
        m_approval->addItem(approvalModeText(mode));
    layOut();

    connect(m_task, &QTextEdit::textChanged, this, &TaskBox::refresh);
    connect(m_task, &ParagraphEdit::returnPressed, this, &TaskBox::start);
    connect(m_task, &ParagraphEdit::picturePasted, m_attachments, &AttachmentBar::addPicture);
    connect(m_attachments, &AttachmentBar::changed, this, &TaskBox::refresh);
    connect(m_attachments, &AttachmentBar::refused, this, &TaskBox::showProblem);
    connect(m_folder, &QComboBox::activated, this,
            [this] { chooseFolder(m_folder->currentData().toString()); });
    connect(m_model, &QToolButton::clicked, this, [this] { emit wizardWanted(options()); });
    connect(m_start, &QPushButton::clicked, this, &TaskBox::start);
}

void TaskBox::layOut()
{
    QToolButton *browse =
        makeIconButton(themedIcon("folder"), tr("Choose another folder"), "browseTaskFolder");
    QToolButton *attach = makeIconButton(themedIcon("add"), tr("Attach pictures or files"), "attachToTask");
    connect(browse, &QToolButton::clicked, this, [this] {
        connect(askForFolder(this, tr("Choose the Workspace"), m_folder->currentData().toString()),
                &QFileDialog::fileSelected, this, &TaskBox::chooseFolder);
    });
    connect(attach, &QToolButton::clicked, m_attachments, &AttachmentBar::browse);

    auto *where = new QHBoxLayout;
    where->addWidget(m_folder, 1);
    where->addWidget(browse);
    where->addWidget(m_approval);
    auto *how = new QHBoxLayout;
    for (QWidget *widget : QWidgetList{attach, m_strategy, m_model, m_hold})
        how->addWidget(widget);
    how->addStretch();
    how->addWidget(m_start);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(where);
    layout->addWidget(m_task);
    layout->addWidget(m_attachments);
    layout->addLayout(how);
    layout->addWidget(m_remembered);
    layout->addWidget(m_problem);
}

void TaskBox::setDefaults(const RunOptions &defaults)
{
    m_defaults = defaults;
    const QString model =
        defaults.localModel.isEmpty() ? defaults.model : QFileInfo(defaults.localModel).fileName();
    m_model->setText(model.isEmpty()
                         ? tr("Choose a model…")
                         : fontMetrics().elidedText(model, Qt::ElideMiddle, 220).replace(u'&', "&&"));
    if (m_inFolder) {
        const int approval = m_approval->currentIndex();
        chooseFolder(m_inFolder->workspace);
        m_approval->setCurrentIndex(approval);
        return;
    }
    const bool isGiven = defaults.strategy != RunOptions().strategy;
    m_strategy->setCurrentIndex(std::max(
        0, m_strategy->findData(isGiven ? defaults.strategy : WindowSettings(m_dataFolder).lastStrategy())));
    m_hold->setChecked(defaults.holdPrompts);
    chooseFolder(hasGrants() ? defaults.workspace : recentFolders(m_dataFolder).value(0));
}

bool TaskBox::hasGrants() const
{
    return m_defaults != withoutGrants(m_dataFolder, m_defaults);
}

void TaskBox::chooseFolder(const QString &folder)
{
    // What the command line gave for one folder says nothing of another.
    m_inFolder = folder == m_defaults.workspace
                     ? m_defaults
                     : inFolder(m_dataFolder, withoutGrants(m_dataFolder, m_defaults), folder);
    const RunOptions &chosen = *m_inFolder;
    m_approval->setCurrentIndex(std::to_underlying(chosen.approval.mode));
    m_completer->setFolder(folder);
    QStringList remembered;
    if (!chosen.sandbox.enabled || chosen.sandbox.network)
        remembered.append(tr("Code runs with: %1").arg(chosen.sandbox.summary()));
    for (const auto &[text, value] : {std::pair(tr("Check: %1"), chosen.check),
                                      {tr("Python: %1"), chosen.sandbox.python},
                                      {tr("Code may reach: %1"), chosen.sandbox.hosts.join(", ")}}) {
        if (!value.isEmpty())
            remembered.append(text.arg(value));
    }
    m_remembered->setText(remembered.join("  ·  "));
    m_remembered->setVisible(!remembered.isEmpty());
    listFolders();
    refresh();
}

void TaskBox::listFolders()
{
    const QString chosen = m_inFolder ? m_inFolder->workspace : QString();
    QStringList folders = recentFolders(m_dataFolder);
    if (!chosen.isEmpty() && !folders.contains(chosen))
        folders.prepend(chosen);
    m_folder->clear();
    for (const QString &folder : std::as_const(folders))
        m_folder->addItem(QDir(folder).dirName() + "  —  " + QFileInfo(folder).path(), folder);
    m_folder->addItem(tr("A new, empty folder"), QString(""));
    m_folder->setCurrentIndex(chosen.isEmpty() ? m_folder->count() - 1
                                               : static_cast<int>(folders.indexOf(chosen)));
}

void TaskBox::focusTask()
{
    m_task->setFocus();
}

void TaskBox::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    listFolders();
}

RunOptions TaskBox::options() const
{
    RunOptions options = m_inFolder.value_or(m_defaults);
    options.task = m_task->value().trimmed();
    options.agent = {};
    options.strategy = m_strategy->currentData().toString();
    options.approval.mode = static_cast<ApprovalMode>(m_approval->currentIndex());
    options.holdPrompts = m_hold->isChecked();
    options.attachments += m_attachments->attachments();
    return options;
}

void TaskBox::start()
{
    if (!m_start->isEnabled())
        return;
    m_problem->clear();
    const RunOptions chosen = options();
    if (chosen.model.isEmpty() && chosen.localModel.isEmpty()) {
        emit wizardWanted(chosen);
        return;
    }
    m_isStarting = true;
    refresh();
    emit startWanted(chosen);
}

void TaskBox::showProblem(const QString &problem)
{
    m_isStarting = false;
    m_problem->showMessage(Tone::Bad, problem);
    refresh();
}

void TaskBox::noteStarted(const QString &task)
{
    m_isStarting = false;
    if (!m_task->value().trimmed().isEmpty() && m_task->value().trimmed() != task)
        return;
    m_inFolder.reset();
    m_attachments->take();
    m_task->setValue({});
}

void TaskBox::refresh()
{
    m_start->setEnabled(!m_isStarting && !m_attachments->isBusy() && !m_task->value().trimmed().isEmpty());
}

} // namespace reins
