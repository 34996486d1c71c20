#pragma once

#include "core/Event.h"

#include <QPointer>
#include <QTabWidget>

namespace reins {

class Engine;
class InspectorPanel;
class RunSession;
class WorkspacePanel;

/// The prompt inspector and the workspace browser, fed from the shown run.
class SidePanels : public QTabWidget
{
    Q_OBJECT

public:
    explicit SidePanels(Engine *engine, QWidget *parent = nullptr);

    void setSession(RunSession *session);

    void showRequest(qint64 seq);
    void showFile(const QString &path);
    void sendHeldPrompt();
    void editHeldPrompt();
    [[nodiscard]] bool confirmClose();

private:
    void addEvents(const QList<Event> &events);
    void showHolds();

    InspectorPanel *m_inspector;
    WorkspacePanel *m_workspace;
    QPointer<RunSession> m_session;
};

} // namespace reins
