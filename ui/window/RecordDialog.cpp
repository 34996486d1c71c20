#include "ui/window/RecordDialog.h"

#include "engine/Engine.h"
#include "engine/program/ProgramPlan.h"
#include "recorder/ProgramJob.h"
#include "ui/common/Banner.h"
#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "util/ShellWords.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace reins {

RecordDialog::RecordDialog(Engine *engine, const QString &folder, QWidget *parent)
    : QDialog(parent)
    , m_engine(engine)
    , m_command(new QLineEdit)
    , m_folder(new QLineEdit(folder))
    , m_server(new QLineEdit)
    , m_approves(new QCheckBox(tr("&Ask me before the program gets a reply with tool calls")))
    , m_holds(new QCheckBox(tr("&Hold prompts")))
    , m_problem(new Banner)
    , m_record(new QPushButton(tr("Record")))
{
    setObjectName("recordDialog");
    setWindowTitle(tr("Record a Program"));
    m_command->setPlaceholderText(tr("Such as python my_agent.py, or codex exec \"Mend the tests\""));
    m_folder->setObjectName("recordFolder");
    m_folder->setAccessibleName(tr("Folder"));
    m_server->setPlaceholderText(tr("The one that the environment names, or else the vendor's"));
    m_approves->setObjectName("recordApproves");
    m_approves->setChecked(true);
    m_holds->setObjectName("recordHolds");
    m_problem->setObjectName("recordProblem");
    m_record->setObjectName("startRecording");
    QPushButton *browse = makeButton(tr("Browse…"), "browseRecordFolder");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_record, QDialogButtonBox::AcceptRole);

    auto *folderRow = new QHBoxLayout;
    folderRow->addWidget(m_folder);
    folderRow->addWidget(browse);
    auto *form = new QFormLayout;
    addField(form, tr("Command:"), m_command, "recordCommand");
    form->addRow(tr("Folder:"), folderRow);
    addField(form, tr("Model server:"), m_server, "recordServer");
    form->addRow(QString(), m_approves);
    form->addRow(QString(), m_holds);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(
        makeHint(tr("The program runs outside the sandbox, with your rights and with the environment that "
                    "Reins has. If it needs a terminal, start it there with “reins record -- COMMAND”.")));
    layout->addLayout(form);
    layout->addWidget(m_problem);
    layout->addStretch();
    layout->addWidget(buttons);
    m_record->setDefault(true);
    m_command->setFocus();
    setMinimumWidth(660);

    connect(buttons, &QDialogButtonBox::accepted, this, &RecordDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browse, &QPushButton::clicked, this, [this] {
        connect(askForFolder(this, tr("Choose the Program's Folder"), typedPath(m_folder->text())),
                &QFileDialog::fileSelected, m_folder, &QLineEdit::setText);
    });
}

Result<RunOptions> RecordDialog::options() const
{
    Result<QStringList> command = shellWordsOf(m_command->text());
    if (!command || command->isEmpty())
        return failure(command ? tr("Give the program's command.") : command.error());
    if (command->first().contains(u'='))
        command->prepend("env");
    RunOptions options{.baseUrl = m_server->text().trimmed(),
                       .workspace = typedPath(m_folder->text()),
                       .holdPrompts = m_holds->isChecked(),
                       .program = {.command = *command}};
    if (QDir::isRelativePath(options.workspace))
        return failure(tr("Give the full path of the folder in which the program starts."));
    if (!QFileInfo(findProgram(options.program, options.workspace)).isExecutable())
        return failure(tr("There is no program %1. Give its full path.").arg(command->first()));
    if (m_approves->isChecked())
        options.breakpoints.append({.holds = Breakpoint::Holds::Reply, .withCalls = true});
    return options;
}

void RecordDialog::accept()
{
    const Result<RunOptions> chosen = options();
    if (!chosen) {
        m_problem->showMessage(Tone::Bad, chosen.error());
        return;
    }
    m_record->setEnabled(false);
    onReady(m_engine->record(*chosen, ProgramPlace::Background, true), this,
            [this](const Result<QString> &run) {
                m_record->setEnabled(true);
                if (!run) {
                    m_problem->showMessage(Tone::Bad, run.error());
                    return;
                }
                QDialog::accept();
                emit started(*run);
            });
}

} // namespace reins
