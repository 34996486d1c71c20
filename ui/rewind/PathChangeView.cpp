#include "ui/rewind/PathChangeView.h"

#include "engine/rewind/Rewind.h"
#include "ui/editor/CodeEditor.h"
#include "ui/rewind/PathChangeModel.h"
#include "util/Async.h"

#include <QHeaderView>
#include <QTreeView>

namespace reins {

PathChangeView::PathChangeView(Engine *engine, QString run, PathChangeModel *model, QWidget *parent)
    : QSplitter(Qt::Vertical, parent)
    , m_engine(engine)
    , m_run(std::move(run))
    , m_model(model)
    , m_list(new QTreeView)
    , m_diff(makeDiffViewer("pathDiff", tr("Diff")))
{
    m_list->setObjectName("changedPaths");
    m_list->setAccessibleName(tr("Changed paths"));
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setModel(model);
    m_list->header()->resizeSection(PathChangeModel::PathColumn, 320);
    addWidget(m_list);
    addWidget(m_diff);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({150, 300});
    setFocusProxy(m_list);

    connect(model, &PathChangeModel::modelReset, this, &PathChangeView::takeNewList);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &PathChangeView::showDiff);
}

QString PathChangeView::currentPath() const
{
    return m_model->changes().value(m_list->currentIndex().row()).path;
}

void PathChangeView::takeNewList()
{
    showDiff({});
    m_list->setCurrentIndex(m_model->index(0, 0));
}

void PathChangeView::showDiff(const QModelIndex &index)
{
    const int asked = ++m_asked;
    m_diff->setText({});
    if (!index.isValid())
        return;
    onReady(describePathChange(*m_engine, m_run, m_model->changes().at(index.row())), this,
            [this, asked](const Result<QString> &diff) {
                if (asked == m_asked)
                    m_diff->setText(diff ? *diff : diff.error());
            });
}

} // namespace reins
