#pragma once

#include "ui/memory/SearchableListModel.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QSortFilterProxyModel;
class QSplitter;
class QTreeView;

namespace reins {

class CodeEditor;

/// A list that can be searched, above a reader. Fill model(), and answer chosen() with read(). Its parts are
/// named after it: "sources" has sourcesSearch, sourcesList, sourcesCaption, sourcesText and sourcesEmpty.
class SearchableList : public QWidget
{
    Q_OBJECT

public:
    SearchableList(const QString &name, const QString &searchHint, const QString &emptyText,
                   QWidget *parent = nullptr);

    [[nodiscard]] SearchableListModel *model() const { return m_model; }
    [[nodiscard]] QTreeView *list() const { return m_list; }
    void addBesideSearch(QWidget *widget);

    /// Keeps the selection, and the place in the reader, where their rows remain.
    void replaceRows(const QList<ListRow> &rows);
    /// Clears a search that would hide the row.
    void choose(qint64 id);
    [[nodiscard]] QList<qint64> selectedIds() const;
    /// Ignored unless the row is still the chosen one.
    void read(qint64 id, const QString &caption, const QString &text);

signals:
    void chosen(const reins::ListRow &row);
    void selectionChanged();

private:
    void setUpList();
    void followCurrent();
    void refresh();
    [[nodiscard]] const ListRow &rowAt(const QModelIndex &shown) const;

    SearchableListModel *m_model;
    QSortFilterProxyModel *m_matches;
    QLineEdit *m_search;
    QBoxLayout *m_searchRow;
    QTreeView *m_list;
    QLabel *m_caption;
    CodeEditor *m_text;
    QWidget *m_reader;
    QSplitter *m_splitter;
    QLabel *m_empty;
    QString m_emptyText;
    std::optional<qint64> m_chosen;
};

} // namespace reins
