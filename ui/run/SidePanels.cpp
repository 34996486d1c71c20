#include "ui/run/SidePanels.h"

#include "engine/Engine.h"
#include "session/RunSession.h"
#include "ui/changes/ChangedLines.h"
#include "ui/changes/ChangesPanel.h"
#include "ui/common/Actions.h"
#include "ui/common/Theme.h"
#include "ui/graph/GraphPanel.h"
#include "ui/inspector/InspectorPanel.h"
#include "ui/memory/MemoryPanel.h"
#include "ui/memory/SourcesPanel.h"
#include "ui/processes/ProcessesPanel.h"
#include "ui/workspace/FileEditor.h"
#include "ui/workspace/FileTabs.h"
#include "ui/workspace/WorkspacePanel.h"

#include <QMenu>
#include <QTabBar>
#include <QTimer>

namespace reins {

/// Gives a panel its tab and its action.
void SidePanels::add(SidePanel *panel, const QString &icon, const QString &menuText)
{
    m_panels.append(panel);
    connect(panel, &SidePanel::attentionWanted, this, [this, panel] { bringForward(panel); });
    const int tab = addTab(panel, themedIcon(icon), plainMenuText(menuText));
    auto *action = new QAction(themedIcon(icon), menuText, this);
    // Ctrl+1 and Ctrl+2 are for the columns on the left.
    if (const int key = Qt::Key_3 + tab; key <= Qt::Key_9)
        action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(key));
    setTabToolTip(tab, action->shortcut().toString(QKeySequence::NativeText));
    connect(action, &QAction::triggered, this, [this, tab] {
        setCurrentIndex(tab);
        tabBar()->setFocus();
    });
    m_panelActions.append(action);
    setTabVisible(tab, panel->appliesTo({}));
}

SidePanels::SidePanels(Engine *engine, QWidget *parent)
    : QTabWidget(parent)
    , m_inspector(new InspectorPanel(engine))
    , m_workspace(new WorkspacePanel)
    , m_changes(new ChangesPanel(engine))
    , m_sources(new SourcesPanel(engine))
    , m_nextPage(new QTimer(this))
{
    add(m_inspector, "eye", tr("&Prompt"));
    add(m_workspace, "folder", tr("&Workspace"));
    add(m_changes, "edit", tr("&Changes"));
    add(m_sources, "search", tr("&Sources"));
    add(new MemoryPanel(engine), "clock", tr("&Memory"));
    add(new GraphPanel, "graph", tr("Pl&an"));
    add(new ProcessesPanel(engine), "terminal", tr("Pr&ocesses"));

    setObjectName("sidePanels");
    setAccessibleName(tr("Side panels"));
    tabBar()->setAccessibleName(accessibleName());
    setDocumentMode(true);
    connect(m_inspector, &InspectorPanel::tryAgainWanted, this, &SidePanels::tryAgainWanted);
    connect(m_workspace, &WorkspacePanel::draftsRecovered, this, [this] {
        show();
        bringForward(m_workspace);
    });
    connect(m_changes, &ChangesPanel::fileChosen, this, &SidePanels::showFile);
    connect(m_workspace->openFiles(), &FileTabs::fileLoaded, this, [this, engine](FileEditor *editor) {
        if (m_session && editor->file().absolutePath().startsWith(m_session->summary().workspace + u'/'))
            markChangedLines(editor, engine, m_session->id());
    });
    m_workspace->keepDraftsIn(engine->dataFolder() + "/drafts");
    m_nextPage->setSingleShot(true);
    connect(m_nextPage, &QTimer::timeout, this, &SidePanels::takeEvents);
}

void SidePanels::setSession(RunSession *session)
{
    if (m_session)
        m_session->disconnect(this);
    m_session = session;
    m_taken = 0;
    const RunSummary run = session ? session->summary() : RunSummary();
    for (SidePanel *panel : std::as_const(m_panels))
        panel->setRun(run);
    showProcesses();
    if (!session)
        return;
    takeEvents();
    showHolds();
    connect(session, &RunSession::eventsAdded, this, &SidePanels::takeEvents);
    connect(session, &RunSession::read, this, &SidePanels::takeEvents);
    connect(session, &RunSession::holdsChanged, this, &SidePanels::showHolds);
    connect(session, &RunSession::processesChanged, this, &SidePanels::showProcesses);
}

void SidePanels::addSaveActionTo(QMenu *menu)
{
    FileTabs *files = m_workspace->openFiles();
    QAction *save = menu->addAction(themedIcon("save"), tr("&Save File"), QKeySequence::Save, files,
                                    &FileTabs::saveCurrent);
    save->setObjectName("saveOpenFile");
    // The panel handles the key itself.
    save->setShortcutContext(Qt::WidgetShortcut);
    save->setWhatsThis(tr("In the Workspace panel"));
    connect(menu, &QMenu::aboutToShow, save, [save, files] { save->setEnabled(files->isVisible()); });
}

void SidePanels::showRequest(qint64 seq)
{
    setCurrentWidget(m_inspector);
    m_inspector->showRequest(seq);
}

void SidePanels::showFile(const QString &path, int line)
{
    setCurrentWidget(m_workspace);
    m_workspace->openFile(path, line);
}

void SidePanels::showChanges()
{
    setCurrentWidget(m_changes);
}

void SidePanels::showSource(qint64 seq)
{
    setCurrentWidget(m_sources);
    m_sources->showSource(seq);
}

void SidePanels::sendHeldPrompt()
{
    m_inspector->sendHeld();
}

void SidePanels::editHeldPrompt()
{
    setCurrentWidget(m_inspector);
    m_inspector->editHeld();
}

void SidePanels::writeReply()
{
    setCurrentWidget(m_inspector);
    m_inspector->writeReply();
}

bool SidePanels::confirmClose()
{
    return m_workspace->confirmClose();
}

void SidePanels::resizeEvent(QResizeEvent *event)
{
    fitTabs();
    QTabWidget::resizeEvent(event);
}

/// The icons give way before any tab goes out of sight.
void SidePanels::fitTabs()
{
    setIconSize({});
    if (tabBar()->sizeHint().width() > width())
        setIconSize({0, 0});
}

void SidePanels::takeEvents()
{
    if (!m_session)
        return;
    const QList<Event> events = m_session->events().mid(m_taken, eventPageSize);
    m_taken += events.size();
    const bool behind = m_taken < m_session->events().size();
    if (behind)
        m_nextPage->start();
    for (SidePanel *panel : std::as_const(m_panels)) {
        if (behind || !m_session->isRead())
            panel->addEarlierEvents(events);
        else
            panel->addEvents(events);
    }
}

void SidePanels::showHolds()
{
    for (SidePanel *panel : std::as_const(m_panels))
        panel->setHolds(m_session->holds());
}

void SidePanels::showProcesses()
{
    const RunSummary run = m_session ? m_session->summary() : RunSummary();
    for (int tab = 0; tab < count(); ++tab) {
        SidePanel *panel = m_panels.at(tab);
        panel->setProcesses(m_session ? m_session->processes() : QList<ProcessInfo>());
        if (isTabVisible(tab) != panel->appliesTo(run))
            setTabVisible(tab, panel->appliesTo(run));
        m_panelActions.at(tab)->setEnabled(m_session && isTabVisible(tab));
    }
    fitTabs();
}

/// Unless the user is working in the panel that is shown.
void SidePanels::bringForward(QWidget *panel)
{
    if (!currentWidget()->isAncestorOf(window()->focusWidget()))
        setCurrentWidget(panel);
}

} // namespace reins
