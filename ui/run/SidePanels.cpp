#include "ui/run/SidePanels.h"

#include "engine/EventPages.h"
#include "ui/common/Theme.h"
#include "ui/graph/GraphPanel.h"
#include "ui/inspector/InspectorPanel.h"
#include "ui/run/RunSession.h"
#include "ui/shelves/MemoryPanel.h"
#include "ui/shelves/SourcesPanel.h"
#include "ui/workspace/WorkspacePanel.h"

#include <QJsonArray>
#include <QTabBar>
#include <QTimer>

namespace reins {

SidePanels::SidePanels(Engine *engine, QWidget *parent)
    : QTabWidget(parent)
    , m_inspector(new InspectorPanel(engine))
    , m_workspace(new WorkspacePanel)
    , m_sources(new SourcesPanel(engine))
    , m_memory(new MemoryPanel(engine))
    , m_graph(new GraphPanel)
    , m_nextPage(new QTimer(this))
{
    setObjectName("sidePanels");
    setDocumentMode(true);
    addTab(m_inspector, themedIcon("eye"), tr("Prompt"));
    addTab(m_workspace, themedIcon("folder"), tr("Workspace"));
    addTab(m_sources, themedIcon("search"), tr("Sources"));
    addTab(m_memory, themedIcon("clock"), tr("Memory"));
    setTabVisible(addTab(m_graph, themedIcon("graph"), tr("Plan")), false);
    connect(m_inspector, &InspectorPanel::tryAgainWanted, this, &SidePanels::tryAgainWanted);
    connect(m_graph, &GraphPanel::planArrived, this, [this] { bringForward(m_graph); });
    connect(m_workspace, &WorkspacePanel::draftsRecovered, this, [this] { bringForward(m_workspace); });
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
    m_inspector->setRun(run.id);
    m_workspace->setFolder(run.workspace);
    m_sources->setRun(run.id);
    m_memory->setRun(run.id);
    m_graph->clear();
    setTabVisible(indexOf(m_graph), run.strategy.compare("graph", Qt::CaseInsensitive) == 0);
    fitTabs();
    if (!session)
        return;
    takeEvents();
    showHolds();
    connect(session, &RunSession::eventsAdded, this, &SidePanels::takeEvents);
    connect(session, &RunSession::read, this, &SidePanels::takeEvents);
    connect(session, &RunSession::holdsChanged, this, &SidePanels::showHolds);
}

void SidePanels::showRequest(qint64 seq)
{
    setCurrentWidget(m_inspector);
    m_inspector->showRequest(seq);
}

void SidePanels::showFile(const QString &path)
{
    setCurrentWidget(m_workspace);
    m_workspace->openFile(path);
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
    if (behind || !m_session->isRead())
        m_inspector->addEarlierEvents(events);
    else
        m_inspector->addEvents(events);
    m_sources->addEvents(events);
    m_memory->addEvents(events);
    m_graph->addEvents(events);
    for (const Event &event : events) {
        if (event.type == EventType::Files && event.data["by"] != "user")
            m_workspace->markChanges(event.data["changes"].toArray());
    }
}

void SidePanels::showHolds()
{
    const QList<Hold> &holds = m_session->holds();
    m_inspector->setHolds(holds);
    const bool promptHeld = std::ranges::find(holds, Hold::Kind::Request, &Hold::kind) != holds.end();
    if (promptHeld)
        bringForward(m_inspector);
}

/// Unless the user is working in the panel that is shown.
void SidePanels::bringForward(QWidget *panel)
{
    if (!currentWidget()->isAncestorOf(window()->focusWidget()))
        setCurrentWidget(panel);
}

} // namespace reins
