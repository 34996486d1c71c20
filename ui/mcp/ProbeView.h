#pragma once

#include "mcp/Server.h"

#include <QTabWidget>

class QLabel;
class QPlainTextEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace reins {

/// What a test of an MCP server showed: its tools, each with a switch and a class, and its log.
class ProbeView : public QTabWidget
{
    Q_OBJECT

public:
    explicit ProbeView(QWidget *parent = nullptr);

    /// Give no probe for a server that has not been tested.
    void showProbe(const mcp::ServerConfig &server, const std::optional<mcp::Probe> &probe);

signals:
    void toolSwitched(const QString &tool, bool on);
    void classChosen(const QString &tool, reins::CommandClass commandClass);

private:
    void addTool(const mcp::ServerConfig &server, const mcp::Tool &tool);
    void showAbout(const QTreeWidgetItem *row);

    QTreeWidget *m_tools;
    QLabel *m_about;
    QPlainTextEdit *m_log;
};

} // namespace reins
