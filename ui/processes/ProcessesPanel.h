#pragma once

#include "agent/ProcessInfo.h"
#include "ui/common/SidePanel.h"

class QToolButton;

namespace reins {

class Banner;
class CodeEditor;
class Engine;
class TextTable;

/// The processes that have outlasted their commands, with their output and the ports that they serve.
class ProcessesPanel : public SidePanel
{
    Q_OBJECT

public:
    explicit ProcessesPanel(Engine *engine, QWidget *parent = nullptr);

    void setRun(const RunSummary &run) override;
    [[nodiscard]] bool appliesTo(const RunSummary & /*run*/) const override { return !m_processes.isEmpty(); }
    void addEvents(const QList<Event> & /*events*/) override {}
    void setProcesses(const QList<ProcessInfo> &processes) override;

private:
    void showChosen();
    void openPort(quint16 port);
    [[nodiscard]] ProcessInfo chosen() const;

    Engine *m_engine;
    QString m_run;
    QList<ProcessInfo> m_processes;
    TextTable *m_table;
    CodeEditor *m_output;
    Banner *m_problem;
    QToolButton *m_stop;
    QToolButton *m_open;
};

} // namespace reins
