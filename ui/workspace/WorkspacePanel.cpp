#include "ui/workspace/WorkspacePanel.h"

#include "ui/common/Labels.h"
#include "ui/common/ToolButton.h"
#include "ui/workspace/FileTabs.h"
#include "ui/workspace/WorkspaceModel.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QHeaderView>
#include <QShortcut>
#include <QSplitter>
#include <QStackedWidget>
#include <QTextDocument>
#include <QToolButton>
#include <QTreeView>
#include <QUrl>

namespace reins {

WorkspacePanel::WorkspacePanel(QWidget *parent)
    : SidePanel(parent)
    , m_model(new WorkspaceModel(this))
    , m_title(makeTitle())
    , m_header(makeHeader())
    , m_tree(new QTreeView)
    , m_noFiles(makePlaceholder("workspacePlaceholder"))
    , m_upper(new QStackedWidget)
    , m_tabs(new FileTabs)
    , m_lower(new QStackedWidget)
{
    setUpTree();
    m_tabs->setObjectName("openFiles");
    m_upper->addWidget(m_noFiles);
    m_upper->addWidget(m_tree);
    m_lower->addWidget(makePlaceholder("noOpenFile", tr("Choose a file to read or edit it.")));
    m_lower->addWidget(m_tabs);

    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_upper);
    splitter->addWidget(m_lower);
    splitter->setSizes({1000, 3200});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_header);
    layout->addWidget(splitter, 1);

    auto *save = new QShortcut(QKeySequence::Save, this);
    save->setContext(Qt::WidgetWithChildrenShortcut);
    connect(save, &QShortcut::activated, m_tabs, &FileTabs::saveCurrent);
    connect(m_tabs, &FileTabs::draftsRecovered, this, &WorkspacePanel::draftsRecovered);
    connect(m_tabs, &FileTabs::countChanged, this, &WorkspacePanel::refreshPlaceholders);
    connect(m_model, &WorkspaceModel::rowsInserted, this, &WorkspacePanel::refreshPlaceholders);
    connect(m_model, &WorkspaceModel::rowsInserted, this, &WorkspacePanel::selectOpenedFile,
            Qt::QueuedConnection);
    connect(m_model, &WorkspaceModel::rowsRemoved, this, &WorkspacePanel::refreshPlaceholders);
    refreshPlaceholders();
}

void WorkspacePanel::setFolder(const QString &path)
{
    m_folder = path.isEmpty() ? path : QDir::cleanPath(QDir(path).absolutePath());
    m_title->setText(QDir(m_folder).dirName());
    m_title->setToolTip(Qt::convertFromPlainText(m_folder));
    m_toSelect.clear();
    m_model->setFolder(m_folder);
    m_tabs->setFolder(m_folder);
    refreshPlaceholders();
}

void WorkspacePanel::addEvents(const QList<Event> &events)
{
    for (const Event &event : events) {
        if (const auto *files = event.as<FilesEvent>(); files && files->by != ChangedBy::User)
            markChanges(files->changes);
    }
}

void WorkspacePanel::markChanges(const QList<ListedChange> &changes)
{
    m_model->markChanges(changes);
}

void WorkspacePanel::keepDraftsIn(const QString &folder)
{
    m_tabs->keepDraftsIn(folder);
}

void WorkspacePanel::openFile(const QString &relativePath, int line)
{
    if (m_folder.isEmpty())
        return;
    m_toSelect = QDir(m_folder).relativeFilePath(QDir::cleanPath(relativePath));
    m_tabs->open({m_folder, m_toSelect}, line);
    selectOpenedFile();
}

void WorkspacePanel::selectOpenedFile()
{
    if (m_toSelect.isEmpty())
        return;
    QModelIndex index;
    for (int depth = 0; depth <= m_toSelect.count('/'); ++depth) {
        if (m_model->canFetchMore(index))
            m_model->fetchMore(index);
        index = m_model->indexOf(m_toSelect.section('/', 0, depth));
        if (!index.isValid())
            return;
    }
    m_toSelect.clear();
    m_tree->setCurrentIndex(index);
    m_tree->scrollTo(index);
}

bool WorkspacePanel::confirmClose()
{
    return m_tabs->confirmClose();
}

QWidget *WorkspacePanel::makeHeader()
{

    QToolButton *reveal = makeToolButton("folder", tr("Open folder"), "revealWorkspace");
    connect(reveal, &QToolButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(m_folder)); });

    auto *header = new QWidget;
    auto *layout = new QHBoxLayout(header);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->addWidget(m_title, 1);
    layout->addWidget(reveal);
    return header;
}

void WorkspacePanel::setUpTree()
{
    m_tree->setObjectName("workspaceTree");
    m_tree->setAccessibleName(tr("Workspace files"));
    m_tree->setModel(m_model);
    m_tree->setUniformRowHeights(true);
    m_tree->setHeaderHidden(true);
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(WorkspaceModel::NameColumn, QHeaderView::Stretch);
    m_tree->header()->resizeSection(WorkspaceModel::MarkColumn, fontMetrics().averageCharWidth() * 14);

    // The current row also moves when the agent deletes it, so only a click or Enter opens a file.
    const auto open = [this](const QModelIndex &index) {
        if (!index.data(WorkspaceModel::IsFolderRole).toBool())
            openFile(index.data(WorkspaceModel::PathRole).toString());
    };
    connect(m_tree, &QTreeView::clicked, this, open);
    connect(m_tree, &QTreeView::activated, this, open);
}

void WorkspacePanel::refreshPlaceholders()
{
    const bool hasFiles = m_model->rowCount() > 0;
    const bool hasOpenFile = m_tabs->count() > 0;
    m_noFiles->setText(m_folder.isEmpty()
                           ? tr("Start or choose a run to see its files here.")
                           : tr("The workspace is empty. Files appear here as the agent makes them."));
    m_header->setVisible(!m_folder.isEmpty());
    m_upper->setCurrentIndex(hasFiles ? 1 : 0);
    m_lower->setCurrentIndex(hasOpenFile ? 1 : 0);
    m_lower->setVisible(hasFiles || hasOpenFile);
}

} // namespace reins
