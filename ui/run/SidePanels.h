#pragma once

#include "core/Event.h"
#include "ui/inspector/PastRequest.h"

#include <QPointer>
#include <QTabWidget>

namespace reins {

class Engine;
class GraphPanel;
class InspectorPanel;
class MemoryPanel;
class RunSession;
class SourcesPanel;
class WorkspacePanel;

/// The prompt inspector, the workspace browser, the sources, the memory and a graph's plan, fed from the
/// shown run.
class SidePanels : public QTabWidget
{
    Q_OBJECT

public:
    explicit SidePanels(Engine *engine, QWidget *parent = nullptr);

    /// Null for no run.
    void setSession(RunSession *session);

    void showRequest(qint64 seq);
    void showFile(const QString &path);
    void showSource(qint64 seq);
    void sendHeldPrompt();
    void editHeldPrompt();
    void writeReply();
    [[nodiscard]] bool confirmClose();

signals:
    void tryAgainWanted(const reins::PastRequest &past);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitTabs();
    void addEvents(const QList<Event> &events);
    void showHolds();
    void bringForward(QWidget *panel);

    InspectorPanel *m_inspector;
    WorkspacePanel *m_workspace;
    SourcesPanel *m_sources;
    MemoryPanel *m_memory;
    GraphPanel *m_graph;
    QPointer<RunSession> m_session;
};

} // namespace reins
