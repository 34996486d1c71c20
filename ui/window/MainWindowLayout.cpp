#include "engine/Engine.h"
#include "ui/common/Actions.h"
#include "ui/common/Banner.h"
#include "ui/common/WindowTabs.h"
#include "ui/run/RunStatusBar.h"
#include "ui/run/RunToolBar.h"
#include "ui/run/SidePanels.h"
#include "ui/runs/RunActions.h"
#include "ui/runs/RunListView.h"
#include "ui/window/FileDrop.h"
#include "ui/window/MainWindow.h"
#include "ui/window/ReadAloud.h"
#include "ui/window/RunPages.h"
#include "ui/window/WindowLayout.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace reins {

static QWidget *windowColumnOf(std::initializer_list<QWidget *> widgets)
{
    auto *column = new QWidget;
    auto *layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *widget : widgets)
        layout->addWidget(widget);
    return column;
}

static QSplitter *windowSplitOf(QWidget *first, QWidget *second, const QList<int> &widths)
{
    auto *splitter = new QSplitter;
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes(widths);
    return splitter;
}

static Banner *makeKeyBanner(const ServerKeys *keys)
{
    auto *banner = new Banner;
    banner->setObjectName("keyProblem");
    QObject::connect(banner->addButton(MainWindow::tr("Dismiss")), &QPushButton::clicked, banner,
                     &Banner::clear);
    QObject::connect(keys, &ServerKeys::failed, banner,
                     [banner](const QString &problem) { banner->showMessage(Tone::Warning, problem); });
    return banner;
}

void MainWindow::layOut()
{
    m_problem->setObjectName("journalProblem");
    QWidget *middle = windowColumnOf(
        {m_toolBar, m_runActions, m_drop, m_problem, m_readAloud, makeKeyBanner(&m_keys), m_pages});
    // Nested, so that moving the one handle leaves the width of the hidden side panels alone.
    QSplitter *shownRun = windowSplitOf(middle, m_side, {640, 440});
    QSplitter *columns = windowSplitOf(makeRunsColumn(), shownRun, {200, 1080});
    shownRun->setObjectName("runColumns");
    columns->setObjectName("columns");
    columns->setStretchFactor(1, 1);
    auto *rows = new QSplitter(Qt::Vertical);
    rows->addWidget(columns);
    rows->setChildrenCollapsible(false);
    m_tabs = new WindowTabs(rows, tr("Runs"));
    setCentralWidget(m_tabs);
    connect(m_runActions, &RunActions::findPanelWanted, this, [this, rows](QWidget *panel) {
        m_tabs->setCurrentIndex(0);
        if (rows->indexOf(panel) >= 0)
            return;
        rows->addWidget(panel);
        panel->show();
        rows->setSizes({2 * height(), height()});
    });
    // No key may approve a command that is out of sight.
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) {
        m_toolBar->setPage(tab == 0 ? m_pages->shown() : nullptr);
        m_statusBar->setVisible(tab == 0 && m_pages->shown());
    });
    setStatusBar(m_statusBar);
    setWindowIcon(QIcon(":/icons/reins.svg"));
    m_layout = new WindowLayout(this, {columns, shownRun}, m_side, m_engine->dataFolder());
}

QWidget *MainWindow::makeRunsColumn()
{
    auto *bar = new QToolBar(tr("Start"));
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize(m_toolBar->iconSize());
    addToolButton(bar, m_showWelcome, tr("Welcome page"))->setToolButtonStyle(Qt::ToolButtonIconOnly);
    addToolButton(bar, m_newAgent, tr("Set up a new agent and start it"));
    return windowColumnOf({bar, m_runList});
}

} // namespace reins
