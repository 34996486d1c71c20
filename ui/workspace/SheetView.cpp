#include "ui/workspace/SheetView.h"

#include "ui/common/Banner.h"
#include "ui/workspace/SheetModel.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

#include <algorithm>
#include <utility>

namespace reins {

SheetView::SheetView(const QString &fileName, QWidget *parent)
    : QWidget(parent)
    , m_model(new SheetModel(this))
    , m_title(new QLabel)
    , m_doubt(new Banner)
    , m_table(new QTableView)
    , m_size(new QLabel)
{
    m_title->setObjectName("tableTitle");
    m_title->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_doubt->setObjectName("tableDoubt");
    m_size->setObjectName("tableSize");
    m_size->setForegroundRole(QPalette::PlaceholderText);
    for (QLabel *label : {m_title, m_size}) {
        label->setTextFormat(Qt::PlainText);
        label->setMinimumWidth(1);
        label->setIndent(4);
    }
    m_table->setObjectName("tablePreview");
    m_table->setAccessibleName(tr("%1 as a table").arg(fileName));
    // The columns stand as they do in the text, and a minus sign stays before its number.
    m_table->setLayoutDirection(Qt::LeftToRight);
    m_table->setModel(m_model);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->setAlternatingRowColors(true);
    m_table->setCornerButtonEnabled(false);
    m_table->setSelectionMode(QAbstractItemView::ContiguousSelection);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    m_table->horizontalHeader()->setSortIndicatorClearable(true);
    m_table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_table->setSortingEnabled(true);
    addTableActions();

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_doubt);
    layout->addWidget(m_title);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_size);

    connect(m_model, &SheetModel::modelAboutToBeReset, this,
            [this] { m_current = {m_table->currentIndex().column(), m_table->currentIndex().row()}; });
    connect(m_model, &SheetModel::modelReset, this, [this] {
        describe();
        fitColumns();
        m_table->setAutoScroll(false);
        m_table->setCurrentIndex(m_model->index(m_current.y(), m_current.x()));
        m_table->setAutoScroll(true);
    });
}

void SheetView::showSheet(const std::shared_ptr<const Sheet> &sheet)
{
    m_model->setSheet(sheet);
}

void SheetView::addTableActions()
{
    const auto add = [this](const QString &text, const QKeySequence &keys, const auto &act) {
        m_table->addAction(text, keys, this, act)->setShortcutContext(Qt::WidgetShortcut);
    };
    const auto sortBy = [this](Qt::SortOrder order) {
        return [this, order] { m_table->sortByColumn(m_table->currentIndex().column(), order); };
    };
    add(tr("&Copy"), QKeySequence::Copy, &SheetView::copy);
    add(tr("Sort &Ascending"), Qt::ALT | Qt::SHIFT | Qt::Key_Up, sortBy(Qt::AscendingOrder));
    add(tr("Sort &Descending"), Qt::ALT | Qt::SHIFT | Qt::Key_Down, sortBy(Qt::DescendingOrder));
    add(tr("&Order of the File"), {}, [this] { m_table->sortByColumn(-1, Qt::AscendingOrder); });
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void SheetView::describe()
{
    constexpr qsizetype mostTitleLines = 4;
    const Sheet &sheet = m_model->sheet();
    QStringList title;
    for (const QString &line : sheet.title.mid(0, mostTitleLines))
        title.append(cellOnALine(line));
    if (sheet.title.size() > mostTitleLines)
        title.append(tr("The text has more lines above the header."));
    m_title->setText(title.join('\n'));
    m_title->setVisible(!title.isEmpty());
    m_doubt->showMessage(Tone::Warning,
                         sheet.doubtfulRow == 0
                             ? QString()
                             : tr("Row %L1 has a quote that is out of place or never closed, so cells may be "
                                  "split wrongly from there on.")
                                   .arg(sheet.doubtfulRow));
    const QHash<char, QString> delimiters{{',', tr("commas")}, {';', tr("semicolons")}, {'\t', tr("tabs")}};
    m_size->setText(tr("Rows: %L1 · Columns: %L2 · Split at %3")
                        .arg(sheet.rows.size())
                        .arg(sheet.columns.size())
                        .arg(delimiters.value(sheet.delimiter)));
}

/// Qt's own fitting would measure each cell of a thousand rows.
void SheetView::fitColumns()
{
    QStringList names;
    for (int column = 0; column < m_model->columnCount(); ++column)
        names.append(m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
    if (std::exchange(m_fitted, names) == names)
        return;
    const int letter = fontMetrics().averageCharWidth();
    for (int column = 0; column < names.size(); ++column) {
        const QString longest = cellOnALine(m_model->sheet().columns.at(column).longestCell);
        const int wanted = std::max(fontMetrics().horizontalAdvance(longest) + (3 * letter),
                                    m_table->horizontalHeader()->sectionSizeHint(column));
        m_table->setColumnWidth(column, std::min(wanted, 40 * letter));
    }
}

void SheetView::copy()
{
    if (const QItemSelection selection = m_table->selectionModel()->selection(); !selection.isEmpty())
        QGuiApplication::clipboard()->setText(m_model->textOf(selection.constFirst()));
}

} // namespace reins
