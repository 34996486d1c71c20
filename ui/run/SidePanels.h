#pragma once

#include "events/Event.h"
#include "ui/inspector/PastRequest.h"

#include <QPointer>
#include <QTabWidget>

class QMenu;
class QTimer;

namespace reins {

class ChangesPanel;
class Engine;
class InspectorPanel;
class RunSession;
class SidePanel;
class SourcesPanel;
class WorkspacePanel;

/// The panels beside the timeline, fed from the shown run. A new panel needs one call of add() in the
/// constructor.
class SidePanels : public QTabWidget
{
    Q_OBJECT

public:
    explicit SidePanels(Engine *engine, QWidget *parent = nullptr);

    /// Null for no run.
    void setSession(RunSession *session);
    /// One for each panel, which turns to it.
    [[nodiscard]] QList<QAction *> panelActions() const { return m_panelActions; }
    void addSaveActionTo(QMenu *menu);

    void showRequest(qint64 seq);
    void showFile(const QString &path, int line);
    void showChanges();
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
    void add(SidePanel *panel, const QString &icon, const QString &menuText);
    void fitTabs();
    /// Those of the session's that the panels lack, a page at a time.
    void takeEvents();
    void showHolds();
    /// It also decides which tabs are shown.
    void showProcesses();
    void bringForward(QWidget *panel);

    /// Both in the order of the tabs.
    QList<SidePanel *> m_panels;
    QList<QAction *> m_panelActions;
    InspectorPanel *m_inspector;
    WorkspacePanel *m_workspace;
    ChangesPanel *m_changes;
    SourcesPanel *m_sources;
    QTimer *m_nextPage;
    qsizetype m_taken = 0;
    QPointer<RunSession> m_session;
};

} // namespace reins
