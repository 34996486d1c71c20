#include "ui/window/MainWindow.h"

#include "engine/Engine.h"
#include "ui/commands/CommandsPage.h"
#include "ui/common/Actions.h"
#include "ui/common/FindBar.h"
#include "ui/common/Zoom.h"
#include "ui/mcp/McpPage.h"
#include "ui/models/ModelTablePage.h"
#include "ui/run/SidePanels.h"
#include "ui/runs/RunActions.h"
#include "ui/runs/RunListModel.h"
#include "ui/runs/RunListView.h"
#include "ui/settings/GeneralPage.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/settings/WindowSettings.h"
#include "ui/templates/TemplatePage.h"
#include "ui/trial/TrialActions.h"
#include "ui/window/DefaultsPages.h"
#include "ui/window/EditMenu.h"
#include "ui/window/ReadAloud.h"
#include "ui/window/RecordDialog.h"
#include "ui/window/RunPages.h"
#include "ui/window/RunStarter.h"
#include "ui/window/ShortcutsDialog.h"
#include "ui/window/WindowLayout.h"

#include <QMenuBar>
#include <QMessageBox>

namespace reins {

void MainWindow::makeMenus(QMenu *runMenu)
{
    fillFileMenu(menuBar()->addMenu(tr("&File")), runMenu);
    auto *edit = new EditMenu(this);
    edit->addSeparator();
    edit->addAction(tr("Fi&nd…"), QKeySequence::Find, this,
                    [this] {
                        FindBar *own = FindBar::around(focusWidget());
                        if (FindBar *bar = own ? own : FindBar::around(m_pages->currentWidget()))
                            bar->present();
                    })
        ->setObjectName("findInView");
    edit->addAction(m_runActions->findAction());
    menuBar()->addMenu(edit);
    fillViewMenu(menuBar()->addMenu(tr("&View")));
    runMenu->addSeparator();
    runMenu->addAction(m_readAloud->action());
    menuBar()->addMenu(runMenu);
    fillSettingsMenu(menuBar()->addMenu(tr("&Settings")));
    fillHelpMenu(menuBar()->addMenu(tr("&Help")));
}

void MainWindow::fillFileMenu(QMenu *menu, QMenu *runMenu)
{
    m_newAgent->setObjectName("newAgent");
    m_newAgent->setShortcuts(keysFor(QKeySequence::New, Qt::CTRL | Qt::Key_N));
    m_newAgent->setIconText(tr("New agent"));
    menu->addAction(m_newAgent);
    menu->addAction(tr("Record a &Program…"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this,
                    &MainWindow::openRecordDialog)
        ->setObjectName("recordProgram");
    m_trials->addActionsTo(menu, runMenu);
    menu->addSeparator();
    m_side->addSaveActionTo(menu);
    menu->addSeparator();
    m_runActions->addActionsTo(menu);
    menu->addSeparator();
    QAction *quit = menu->addAction(tr("&Quit"), this, &QWidget::close);
    quit->setShortcuts(keysFor(QKeySequence::Quit, Qt::CTRL | Qt::Key_Q));
    quit->setMenuRole(QAction::QuitRole);
}

void MainWindow::fillViewMenu(QMenu *menu)
{
    m_showWelcome->setObjectName("showWelcome");
    m_showWelcome->setShortcut(Qt::CTRL | Qt::Key_0);
    menu->addAction(m_showWelcome);
    menu->addAction(tr("&Runs"), Qt::CTRL | Qt::Key_1, this, [this] { m_runList->setFocus(); });
    menu->addAction(tr("&Timeline"), Qt::CTRL | Qt::Key_2, this,
                    [this] { m_pages->currentWidget()->setFocus(); });
    menu->addSeparator();
    menu->addActions(m_side->panelActions());
    menu->addSeparator();
    Zoom *zoom = Zoom::instance();
    zoom->setPoints(WindowSettings(m_engine->dataFolder()).zoom());
    connect(zoom, &Zoom::changed, this,
            [this](int points) { WindowSettings(m_engine->dataFolder()).setZoom(points); });
    menu->addAction(tr("Zoom &In"), this, [zoom] { zoom->changeBy(1); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu->addAction(tr("&Zoom Out"), Qt::CTRL | Qt::Key_Minus, this, [zoom] { zoom->changeBy(-1); });
    menu->addAction(tr("&Usual Size"), this, [zoom] { zoom->setPoints(0); });
    menu->addSeparator();
    menu->addAction(tr("Prompt &Library…"), m_starter, &RunStarter::openLibrary)
        ->setObjectName("openLibrary");
    menu->addSeparator();
    menu->addAction(tr("Reset La&yout"), this, [this] { m_layout->reset(); })->setObjectName("resetLayout");
}

void MainWindow::fillSettingsMenu(QMenu *menu)
{
    const auto add = [this, menu](const QString &name, const QString &text, const QString &page) {
        QAction *action = menu->addAction(text, this, [this, page] { openSettings(page); });
        action->setObjectName(name);
        return action;
    };
    QAction *all = add("openSettings", tr("All &Settings…"), {});
    all->setIcon(themedIcon("settings"));
    all->setShortcuts(keysFor(QKeySequence::Preferences, Qt::CTRL | Qt::Key_Comma));
    all->setMenuRole(QAction::PreferencesRole);
    menu->addSeparator();
    add("editModels", tr("&Models and Prices…"), "modelTable");
    add("editTemplates", tr("Prompt &Templates…"), "templates");
    add("editCommands", tr("&Commands…"), "commandsPage");
    add("editMcpServers", tr("MC&P Servers…"), "mcpPage");
}

void MainWindow::fillHelpMenu(QMenu *menu)
{
    menu->addAction(tr("&Keyboard Shortcuts"), Qt::CTRL | Qt::Key_Slash, this,
                    [this] { (new ShortcutsDialog(menuBar(), this))->open(); })
        ->setObjectName("showShortcuts");
    QAction *check = menu->addAction(tr("&Check the Set-up…"), m_starter, &RunStarter::checkSetup);
    check->setObjectName("checkSetup");
    menu->addSeparator();
    const auto about = [this] {
        QMessageBox::about(this, tr("About Reins"),
                           tr("Reins %1\n\nA desktop workbench for autonomous LLM agents.\n"
                              "Free software under the GNU General Public License, version 3.")
                               .arg(REINS_VERSION));
    };
    menu->addAction(tr("&About Reins"), this, about)->setMenuRole(QAction::AboutRole);
    menu->addAction(tr("About &Qt"), this, [this] { QMessageBox::aboutQt(this); })
        ->setMenuRole(QAction::AboutQtRole);
}

void MainWindow::openRecordDialog()
{
    const RunSummary shown = m_runs->summary(m_runList->currentIndex());
    auto *dialog = new RecordDialog(
        m_engine, shown.parent.isEmpty() && !shown.id.isEmpty() ? shown.workspace : m_defaults.workspace,
        this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &RecordDialog::started, this, &MainWindow::selectRun);
    dialog->open();
}

void MainWindow::openSettings(const QString &page)
{
    if (!m_settings || !m_settings->isVisible()) {
        const QString dataFolder = m_engine->dataFolder();
        QList<SettingsPage *> pages{new GeneralPage(dataFolder)};
        pages += makeDefaultsPages(m_starter);
        pages +=
            {new ModelTablePage(dataFolder), new TemplatePage(dataFolder),
             new CommandsPage({.options = m_defaults, .dataFolder = dataFolder}), new McpPage(dataFolder)};
        m_settings = new SettingsDialog(pages, this);
    }
    m_settings->showPage(page);
    m_settings->open();
}

} // namespace reins
