#include "ui/wizard/WorkspaceField.h"

#include "ui/common/FileDialogs.h"
#include "ui/wizard/FormParts.h"
#include "workspace/Workspace.h"

#include <QBoxLayout>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>

namespace reins {

WorkspaceField::WorkspaceField(QString dataFolder, QWidget *parent)
    : QWidget(parent)
    , m_dataFolder(std::move(dataFolder))
    , m_path(new QLineEdit)
{
    m_path->setObjectName("workspace");
    m_path->setAccessibleName(tr("Workspace"));
    m_path->setToolTip(tr("The folder in which the agent reads and writes files"));
    m_path->setClearButtonEnabled(true);
    QPushButton *browse = makeButton(tr("Browse…"), "browseWorkspace");

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_path);
    layout->addWidget(browse);

    connect(m_path, &QLineEdit::textChanged, this, &WorkspaceField::changed);
    connect(browse, &QPushButton::clicked, this, [this] {
        connect(askForFolder(this, tr("Choose the Workspace"), folder()), &QFileDialog::fileSelected, m_path,
                &QLineEdit::setText);
    });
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
