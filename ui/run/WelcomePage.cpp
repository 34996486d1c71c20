#include "ui/run/WelcomePage.h"

#include "session/RunTree.h"
#include "strategies/Registry.h"
#include "ui/common/Labels.h"
#include "ui/common/Theme.h"
#include "ui/run/TaskBox.h"
#include "ui/runs/RunListModel.h"

#include <QAction>
#include <QBoxLayout>
#include <QCommandLinkButton>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

#include <algorithm>

namespace reins {

static QString lastActiveText(const RunSummary &run)
{
    const QDateTime when = run.updated.toLocalTime();
    const QString time = QLocale().toString(when.time(), WelcomePage::tr("HH:mm"));
    switch (when.date().daysTo(QDate::currentDate())) {
    case 0:
        return WelcomePage::tr("Today, %1").arg(time);
    case 1:
        return WelcomePage::tr("Yesterday, %1").arg(time);
    default:
        return QLocale().toString(when.date(), WelcomePage::tr("d MMM yyyy"));
    }
}

WelcomePage::WelcomePage(QAction *newAgent, const RunListModel *runs, TaskBox *taskBox)
    : m_runs(runs)
    , m_taskBox(taskBox)
    , m_recent(new QTreeWidget)
{
    setObjectName("welcomePage");
    setAccessibleName(tr("Welcome page"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);

    auto *column = new QWidget;
    column->setMaximumWidth(fontMetrics().averageCharWidth() * 130);
    auto *sections = new QVBoxLayout(column);
    sections->setSpacing(22);
    sections->addStretch(1);
    sections->addLayout(makeHead(newAgent));
    sections->addWidget(makeRecentRuns());
    sections->addLayout(makeExamples());
    sections->addStretch(2);

    auto *page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    auto *centred = new QHBoxLayout(page);
    centred->addStretch();
    centred->addWidget(column, 1);
    centred->addStretch();
    setWidget(page);

    connect(runs, &RunListModel::dataChanged, this, &WelcomePage::listRecentRuns);
    connect(runs, &RunListModel::layoutChanged, this, &WelcomePage::listRecentRuns);
}

QLayout *WelcomePage::makeHead(QAction *newAgent)
{
    auto *button = new QPushButton(newAgent->icon(), tr("New agent…"));
    button->setObjectName("welcomeNewAgent");
    button->setToolTip(tr("Give an agent a name, a role and goals"));
    button->setAutoDefault(true);
    connect(button, &QPushButton::clicked, newAgent, &QAction::trigger);
    setFocusPolicy(Qt::NoFocus);

    auto *title = new QHBoxLayout;
    title->addWidget(makeHeading(tr("What should the agent do?"), 1.6), 1);
    title->addWidget(button);
    auto *head = new QVBoxLayout;
    head->setSpacing(10);
    head->addLayout(title);
    head->addWidget(m_taskBox);
    return head;
}

QWidget *WelcomePage::makeRecentRuns()
{
    m_recent->setObjectName("recentRuns");
    m_recent->setAccessibleName(tr("Recent runs"));
    m_recent->setHeaderLabels({tr("Run"), tr("Model"), tr("Status"), tr("Last active")});
    m_recent->setHeaderHidden(true);
    m_recent->setRootIsDecorated(false);
    m_recent->setAllColumnsShowFocus(true);
    m_recent->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->viewport()->setCursor(Qt::PointingHandCursor);
    m_recent->header()->setStretchLastSection(false);
    m_recent->header()->setDefaultSectionSize(fontMetrics().averageCharWidth() * 22);
    m_recent->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_recent, signal, this, [this](const QTreeWidgetItem *row) {
            emit runChosen(row->data(0, RunListModel::IdRole).toString());
        });
    }
    auto *section = new QWidget;
    auto *layout = new QVBoxLayout(section);
    layout->setContentsMargins({});
    layout->addWidget(makeHeading(m_recent->accessibleName(), 1.15));
    layout->addWidget(m_recent);
    return section;
}

QLayout *WelcomePage::makeExamples()
{
    constexpr int columns = 2;
    auto *grid = new QGridLayout;
    grid->setSpacing(4);
    grid->addWidget(makeHeading(tr("Try an example"), 1.15), 0, 0, 1, columns);
    for (int place = columns; const Example &example : loadExamples()) {
        const StrategyGuide &guide = guideFor(example.options.strategy);
        auto *button = new QCommandLinkButton(example.title, tr("%1: %2").arg(guide.title, guide.goodFor));
        button->setObjectName("example_" + example.options.strategy);
        button->setIcon(themedIcon("play", Tone::Accent));
        button->setIconSize({16, 16});
        // It would take 9 points, whatever the user's font.
        QFont sized;
        sized.setPointSizeF(font().pointSizeF());
        button->setFont(sized);
        connect(button, &QPushButton::clicked, this, [this, example] { emit exampleChosen(example); });
        grid->addWidget(button, place / columns, place % columns);
        grid->setColumnStretch(place % columns, 1);
        ++place;
    }
    return grid;
}

/// A focus proxy would keep Tab from reaching what comes before the task.
void WelcomePage::focusInEvent(QFocusEvent * /*event*/)
{
    m_taskBox->focusTask();
}

void WelcomePage::showEvent(QShowEvent *event)
{
    QScrollArea::showEvent(event);
    listRecentRuns();
}

/// Rows are kept, so that a run at work does not take the keyboard's place away.
void WelcomePage::listRecentRuns()
{
    constexpr int mostListed = 5;
    if (!isVisible())
        return;
    QList<std::pair<qint64, int>> byActivity;
    for (int row = 0; row < m_runs->rowCount(); ++row)
        byActivity.append({-m_runs->summary(m_runs->index(row)).updated.toMSecsSinceEpoch(), row});
    std::ranges::sort(byActivity);

    const int count = std::min(mostListed, m_runs->rowCount());
    const int rowHeight = fontMetrics().height() + 12;
    while (m_recent->topLevelItemCount() > count)
        delete m_recent->takeTopLevelItem(count);
    for (int place = 0; place < count; ++place) {
        const QModelIndex index = m_runs->index(byActivity.at(place).second);
        const RunSummary run = m_runs->summary(index);
        QTreeWidgetItem *row = place < m_recent->topLevelItemCount() ? m_recent->topLevelItem(place)
                                                                     : new QTreeWidgetItem(m_recent);
        const QStringList cells{
            run.parent.isEmpty() ? run.title.simplified()
                                 : QString(forkText(run) + " · " + run.title.simplified()),
            run.model.section(u'/', -1), index.data(RunListModel::StateRole).toString(), lastActiveText(run)};
        for (int column = 0; const QString &cell : cells)
            row->setText(column++, cell);
        row->setData(0, RunListModel::IdRole, run.id);
        row->setToolTip(0, index.data(Qt::ToolTipRole).toString());
        row->setSizeHint(0, {0, rowHeight});
    }
    m_recent->setFixedHeight((count * rowHeight) + (2 * m_recent->frameWidth()));
    m_recent->parentWidget()->setVisible(count > 0);
}

} // namespace reins
