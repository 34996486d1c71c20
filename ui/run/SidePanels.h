#pragma once

#include "core/Event.h"
#include "ui/inspector/PastRequest.h"

#include <QPointer>
#include <QTabWidget>

class QTimer;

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
    /// Those of the session's that the panels lack, a page at a time.
    void takeEvents();
    void showHolds();
    void bringForward(QWidget *panel);

    InspectorPanel *m_inspector;
    WorkspacePanel *m_workspace;
    SourcesPanel *m_sources;
    MemoryPanel *m_memory;
    GraphPanel *m_graph;
    QTimer *m_nextPage;
    qsizetype m_taken = 0;
    QPointer<RunSession> m_session;
};

} // namespace reins
