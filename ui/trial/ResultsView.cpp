#include "ui/trial/ResultsView.h"

#include "trial/Reports.h"
#include "ui/common/FormParts.h"
#include "ui/common/Labels.h"
#include "ui/trial/CostChart.h"
#include "ui/trial/TrialGrid.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTextDocument>
#include <QTreeView>

namespace reins {

namespace {

/// A chosen cell gets a frame, since its colour says how it did.
class FramingDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyleOptionViewItem plain = option;
        plain.state.setFlag(QStyle::State_Selected, false);
        QStyledItemDelegate::paint(painter, plain, index);
        if (!option.state.testFlag(QStyle::State_Selected))
            return;
        painter->save();
        painter->setPen(QPen(option.palette.brush(QPalette::Active, QPalette::Highlight), 2));
        painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
        painter->restore();
    }
};

class RoomyRowDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(14, 8);
    }
};

} // namespace

static QTreeView *trialTableOf(QStandardItemModel *model, const QString &objectName,
                               const QString &accessibleName)
{
    auto *view = new QTreeView;
    view->setObjectName(objectName);
    view->setAccessibleName(accessibleName);
    view->setModel(model);
    view->setItemDelegate(new RoomyRowDelegate(view));
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    view->header()->setResizeContentsPrecision(50);
    return view;
}

/// In place, so that the selection stays.
static void setTrialRow(QStandardItemModel *model, int row, const QStringList &cells)
{
    for (int column = 0; column < cells.size(); ++column)
        model->setData(model->index(row, column), cells[column]);
}

ResultsView::ResultsView(trial::Results given, QWidget *parent)
    : TrialView(std::move(given), parent)
    , m_grid(new TrialGrid(&results(), this))
    , m_gridView(new QTableView)
    , m_runs(new QStandardItemModel(this))
    , m_runsView(trialTableOf(m_runs, "trialRuns", tr("Runs of the chosen cells")))
    , m_open(makeButton(tr("&Open run"), "openTrialRun"))
    , m_compare(makeButton(tr("&Compare"), "compareTrialRuns"))
    , m_standings(new QStandardItemModel(this))
    , m_findings(makeHeading())
    , m_chart(new CostChart)
{
    m_gridView->setObjectName("trialGrid");
    m_gridView->setAccessibleName(tr("Passes by task and variant"));
    m_gridView->setModel(m_grid);
    m_gridView->setItemDelegate(new FramingDelegate(m_gridView));
    m_gridView->setTabKeyNavigation(false);
    m_gridView->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_gridView->horizontalHeader()->setMinimumSectionSize(72);
    m_gridView->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    m_gridView->verticalHeader()->setMinimumWidth(110);
    m_gridView->verticalHeader()->setHighlightSections(false);
    m_runs->setHorizontalHeaderLabels({tr("Run"), tr("Outcome"), tr("Steps"), tr("Why")});
    m_runsView->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_runsView->header()->setSectionResizeMode(3, QHeaderView::Stretch);
    m_standings->setHorizontalHeaderLabels(trial::standingHeadings());
    m_standings->setRowCount(static_cast<int>(results().variants.size()));
    m_findings->setObjectName("trialFindings");
    m_findings->setWordWrap(true);
    m_findings->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layOut();

    connect(m_gridView->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ResultsView::chooseCells);
    connect(m_runsView->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ResultsView::refreshButtons);
    connect(m_gridView, &QAbstractItemView::activated, this, [this] {
        if (m_listed.size() == 1)
            openRun(m_listed.first());
        else
            m_runsView->setFocus();
    });
    connect(m_runsView, &QAbstractItemView::activated, this,
            [this](const QModelIndex &index) { openRun(m_listed.at(index.row())); });
    connect(m_open, &QPushButton::clicked, this, [this] { openRun(chosenAttempts().first()); });
    connect(m_compare, &QPushButton::clicked, this, [this] {
        const QList<qsizetype> two = chosenAttempts();
        emit comparisonWanted(results().attempts.at(two.at(0)).run, results().attempts.at(two.at(1)).run, 0);
    });
    m_gridView->setCurrentIndex(m_grid->index(0, 0));
    ResultsView::showResults({});
}

void ResultsView::layOut()
{
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(makeHint(tr("Ctrl+click chooses several cells or runs.")), 1, Qt::AlignVCenter);
    buttons->addWidget(m_open);
    buttons->addWidget(m_compare);
    auto *runs = new QVBoxLayout;
    runs->addWidget(m_runsView);
    runs->addLayout(buttons);

    QTreeView *standings = trialTableOf(m_standings, "trialStandings", tr("Figures of each variant"));
    standings->setSelectionMode(QAbstractItemView::NoSelection);
    auto *figures = new QVBoxLayout;
    figures->addWidget(m_findings);
    figures->addWidget(standings, 1);

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_gridView, 0, 0);
    layout->addLayout(runs, 0, 1);
    layout->addLayout(figures, 1, 0);
    layout->addWidget(m_chart, 1, 1);
    layout->setColumnStretch(0, 3);
    layout->setColumnStretch(1, 2);
    layout->setRowStretch(0, results().tasks.size() > 6 ? 3 : 2);
    layout->setRowStretch(1, 2);
}

void ResultsView::showResults(const QList<qsizetype> &running)
{
    m_grid->refresh(running);
    const QList<trial::Standing> standings = trial::standingsOf(results());
    for (int row = 0; row < standings.size(); ++row)
        setTrialRow(m_standings, row, trial::standingCells(standings[row]));
    m_findings->setText(trial::findingsOf(results(), standings).join('\n'));
    m_chart->setStandings(standings);
    listRuns();
}

void ResultsView::chooseCells()
{
    m_listed.clear();
    for (const QModelIndex &cell : m_gridView->selectionModel()->selectedIndexes())
        m_listed += m_grid->attemptsAt(cell);
    m_runs->setRowCount(0);
    m_runs->setRowCount(static_cast<int>(m_listed.size()));
    listRuns();
    if (m_listed.size() <= 2)
        m_runsView->selectAll();
}

void ResultsView::listRuns()
{
    // One signal for the lot, or the columns would be measured again for each cell.
    QSignalBlocker quiet(m_runs);
    for (int row = 0; row < m_listed.size(); ++row) {
        const trial::Attempt &attempt = results().attempts.at(m_listed[row]);
        const bool running = m_grid->isRunning(m_listed[row]);
        setTrialRow(m_runs, row,
                    {runName(attempt), running ? tr("running") : trial::outcomeText(attempt),
                     running || attempt.run.isEmpty() ? QString() : QString::number(attempt.steps),
                     attempt.reason.simplified()});
        const QString tip = attempt.reason.isEmpty()
                                ? QString()
                                : Qt::convertFromPlainText(attempt.reason, Qt::WhiteSpaceNormal);
        m_runs->setData(m_runs->index(row, 3), tip, Qt::ToolTipRole);
    }
    quiet.unblock();
    if (!m_listed.isEmpty())
        emit m_runs->dataChanged(m_runs->index(0, 0), m_runs->index(m_runs->rowCount() - 1, 3));
    refreshButtons();
}

/// A long name would push the outcome out of sight.
QString ResultsView::runName(const trial::Attempt &attempt) const
{
    const QString number = QString::number(attempt.number);
    if (results().tasks.size() == 1)
        return tr("%1 #%2").arg(attempt.variant, number);
    const QString task =
        fontMetrics().elidedText(attempt.task, Qt::ElideRight, 18 * fontMetrics().averageCharWidth());
    return tr("%1, %2 #%3").arg(task, attempt.variant, number);
}

void ResultsView::refreshButtons()
{
    const qsizetype chosen = chosenAttempts().size();
    m_open->setEnabled(chosen == 1);
    m_compare->setEnabled(chosen == 2);
}

void ResultsView::openRun(qsizetype attempt)
{
    if (const QString run = results().attempts.at(attempt).run; !run.isEmpty())
        emit runWanted(run);
}

QList<qsizetype> ResultsView::chosenAttempts() const
{
    QList<qsizetype> chosen;
    for (const QModelIndex &row : m_runsView->selectionModel()->selectedRows()) {
        if (!results().attempts.value(m_listed.value(row.row(), -1)).run.isEmpty())
            chosen.append(m_listed.at(row.row()));
    }
    return chosen;
}

} // namespace reins
