#include "ui/memory/SearchableList.h"

#include "ui/common/Labels.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QTreeView>

namespace reins {

SearchableList::SearchableList(const QString &name, const QString &searchHint, const QString &emptyText,
                               QWidget *parent)
    : QWidget(parent)
    , m_model(new SearchableListModel(this))
    , m_matches(new QSortFilterProxyModel(this))
    , m_search(new QLineEdit)
    , m_searchRow(new QHBoxLayout)
    , m_list(new QTreeView)
    , m_caption(new QLabel)
    , m_text(new CodeEditor)
    , m_reader(new QWidget)
    , m_splitter(new QSplitter(Qt::Vertical))
    , m_empty(makePlaceholder(name + "Empty"))
    , m_emptyText(emptyText)
{
    m_search->setObjectName(name + "Search");
    m_search->setAccessibleName(searchHint);
    m_search->setPlaceholderText(searchHint);
    // Its icon takes a search of the icon themes, which would slow every launch.
    connect(m_search, &QLineEdit::textChanged, m_search, [this] { m_search->setClearButtonEnabled(true); });
    m_list->setObjectName(name + "List");
    m_caption->setObjectName(name + "Caption");
    m_caption->setTextFormat(Qt::PlainText);
    m_caption->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_caption->setWordWrap(true);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setObjectName(name + "Text");
    m_text->setAccessibleName(tr("Saved text"));
    m_text->setWrapping(true);
    m_text->setReadOnly(true);
    setUpList();

    auto *reader = new QVBoxLayout(m_reader);
    reader->setContentsMargins(0, 4, 0, 0);
    reader->addWidget(m_caption);
    reader->addWidget(m_text, 1);
    m_splitter->addWidget(m_list);
    m_splitter->addWidget(m_reader);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setSizes({1000, 1500});
    m_searchRow->addWidget(m_search, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_searchRow);
    layout->addWidget(m_splitter, 1);
    layout->addWidget(m_empty, 1);
    refresh();
}

void SearchableList::setUpList()
{
    m_matches->setSourceModel(m_model);
    m_matches->setFilterRole(SearchableListModel::searchRole);
    m_matches->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_list->setAccessibleName(tr("Matches"));
    m_list->setModel(m_matches);
    m_list->setUniformRowHeights(true);
    m_list->setRootIsDecorated(false);
    m_list->setHeaderHidden(true);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);

    connect(m_search, &QLineEdit::textChanged, this, [this](const QString &words) {
        m_matches->setFilterFixedString(words.trimmed());
        refresh();
    });
    connect(m_model, &SearchableListModel::rowsInserted, this, &SearchableList::refresh);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &SearchableList::followCurrent);
}

void SearchableList::addBesideSearch(QWidget *widget)
{
    m_searchRow->addWidget(widget);
}

void SearchableList::replaceRows(const QList<ListRow> &rows)
{
    const QList<qint64> before = selectedIds();
    const QSet<qint64> selected(before.begin(), before.end());
    const int scroll = m_list->verticalScrollBar()->value();
    m_model->setRows(rows);
    QItemSelection selection;
    for (int row = 0; row < m_matches->rowCount(); ++row) {
        const QModelIndex index = m_matches->index(row, 0);
        if (!selected.contains(rowAt(index).id))
            continue;
        if (!selection.isEmpty() && selection.last().bottom() == row - 1)
            selection.last() = {selection.last().topLeft(), index.siblingAtColumn(1)};
        else
            selection.select(index, index.siblingAtColumn(1));
    }
    m_list->selectionModel()->select(selection, QItemSelectionModel::Select);
    m_list->verticalScrollBar()->setValue(scroll);
    followCurrent();
}

void SearchableList::choose(qint64 id)
{
    m_search->clear();
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (m_model->at(row).id == id)
            m_list->setCurrentIndex(m_matches->index(row, 0));
    }
}

QList<qint64> SearchableList::selectedIds() const
{
    QList<qint64> ids;
    for (const QItemSelectionRange &range : m_list->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            ids.append(rowAt(m_matches->index(row, 0)).id);
    }
    return ids;
}

void SearchableList::read(qint64 id, const QString &caption, const QString &text)
{
    constexpr int longestCaption = 300;
    if (id != m_chosen)
        return;
    m_caption->setText(caption.left(longestCaption));
    if (text != m_text->text())
        m_text->setText(text);
}

void SearchableList::followCurrent()
{
    const QItemSelection selection = m_list->selectionModel()->selection();
    m_chosen.reset();
    if (!selection.isEmpty()) {
        const ListRow row = rowAt(selection.last().topLeft());
        m_chosen = row.id;
        emit chosen(row);
    }
    refresh();
    emit selectionChanged();
}

void SearchableList::refresh()
{
    const bool any = m_matches->rowCount() > 0;
    m_empty->setText(m_model->rowCount() > 0 ? tr("Nothing matches.") : m_emptyText);
    m_empty->setVisible(!any);
    m_splitter->setVisible(any);
    m_reader->setVisible(m_chosen.has_value());
}

const ListRow &SearchableList::rowAt(const QModelIndex &shown) const
{
    return m_model->at(m_matches->mapToSource(shown).row());
}

} // namespace reins
