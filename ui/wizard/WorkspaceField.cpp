#include "ui/wizard/WorkspaceField.h"

#include "ui/common/FileDialogs.h"
#include "ui/common/FormParts.h"
#include "workspace/Workspace.h"

#include <QDir>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace reins {

WorkspaceField::WorkspaceField(QString dataFolder, QWidget *parent)
    : QWidget(parent)
    , m_dataFolder(std::move(dataFolder))
    , m_path(new QLineEdit)
    , m_hint(makeHint())
{
    m_path->setObjectName("workspace");
    m_path->setAccessibleName(tr("Workspace"));
    m_path->setToolTip(tr("The folder in which the agent reads and writes files"));
    m_path->setClearButtonEnabled(true);
    QPushButton *browse = makeButton(tr("Browse…"), "browseWorkspace");

    m_hint->setObjectName("workspaceHint");
    m_hint->setWordWrap(false);

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_path, 0, 0);
    layout->addWidget(browse, 0, 1);
    layout->addWidget(m_hint, 1, 0, 1, 2);

    connect(m_path, &QLineEdit::textChanged, this, &WorkspaceField::changed);
    connect(m_path, &QLineEdit::textChanged, this, &WorkspaceField::describeFolder);
    connect(browse, &QPushButton::clicked, this, [this] {
        connect(askForFolder(this, tr("Choose the Workspace"), folder()), &QFileDialog::fileSelected, m_path,
                &QLineEdit::setText);
    });
    describeFolder();
}

/// A mistyped path would otherwise give the agent an empty folder, without a word.
void WorkspaceField::describeFolder()
{
    if (m_isForFork)
        m_hint->setText(tr("A new or empty folder. “Apply to the Parent” brings the result home."));
    else if (folder().isEmpty() || QDir::isRelativePath(folder()))
        m_hint->setText(tr("To have the agent work on your own files, choose their folder."));
    else if (QDir(folder()).exists())
        m_hint->setText(tr("The agent works on the files in this folder."));
    else
        m_hint->setText(tr("There is no such folder yet. An empty one will be made."));
}

void WorkspaceField::useForFork()
{
    m_isForFork = true;
    describeFolder();
}

void WorkspaceField::setFolder(const QString &folder)
{
    m_path->setText(folder.isEmpty() ? folder : QDir(folder).absolutePath());
}

QString WorkspaceField::folder() const
{
    return typedPath(m_path->text());
}

void WorkspaceField::setRunTitle(const QString &title)
{
    m_path->setPlaceholderText(tr("A new folder, %1").arg(Workspace::newFolderFor(title)));
}

QString WorkspaceField::prepare() const
{
    if (folder().isEmpty())
        return {};
    if (QDir::isRelativePath(folder()))
        return tr("Give the workspace's full path, such as ~/Reins/%1.").arg(folder());
    const Result<Workspace> workspace = Workspace::open(folder(), m_dataFolder);
    return workspace ? QString() : workspace.error();
}

} // namespace reins
