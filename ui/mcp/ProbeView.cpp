#include "ui/mcp/ProbeView.h"

#include "commands/McpCommands.h"
#include "commands/McpSchema.h"
#include "ui/common/FormParts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTreeWidget>
#include <QWheelEvent>

namespace reins {

namespace {

constexpr int toolSignatureRole = Qt::UserRole;

/// Scrolling the list must not loosen the class of whichever tool passes under the pointer.
class ToolClassBox : public QComboBox
{
protected:
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
};

} // namespace

ProbeView::ProbeView(QWidget *parent)
    : QTabWidget(parent)
    , m_tools(new QTreeWidget)
    , m_about(makeHint())
    , m_log(new QPlainTextEdit)
{
    setObjectName("mcpProbe");
    setDocumentMode(true);
    m_tools->setObjectName("mcpTools");
    m_tools->setAccessibleName(tr("Tools"));
    m_tools->setHeaderLabels({tr("Tool"), tr("Class"), tr("What it does")});
    m_tools->setRootIsDecorated(false);
    m_about->setObjectName("mcpAboutTool");
    m_about->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_log->setObjectName("mcpLog");
    m_log->setAccessibleName(tr("Log"));
    m_log->setReadOnly(true);
    m_log->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_log->setPlaceholderText(tr("What the program writes to standard error in a test appears here."));
    auto *tools = new QWidget;
    auto *layout = new QVBoxLayout(tools);
    layout->setContentsMargins({});
    layout->addWidget(m_tools, 1);
    layout->addWidget(m_about);
    addTab(tools, tr("Tools"));
    addTab(m_log, tr("Log"));

    connect(m_tools, &QTreeWidget::currentItemChanged, this, &ProbeView::showAbout);
    connect(m_tools, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem *row) {
        emit toolSwitched(row->text(0), row->checkState(0) == Qt::Checked);
    });
}

void ProbeView::showProbe(const mcp::ServerConfig &server, const std::optional<mcp::Probe> &probe)
{
    const QSignalBlocker blocker(m_tools);
    m_tools->clear();
    const bool listed = probe && probe->tools;
    for (const mcp::Tool &tool : listed ? *probe->tools : QList<mcp::Tool>())
        addTool(server, tool);
    m_tools->resizeColumnToContents(0);
    m_tools->resizeColumnToContents(1);
    m_log->setPlainText(probe ? probe->log : QString());
    m_log->moveCursor(QTextCursor::End);
    setCurrentIndex(listed || m_log->document()->isEmpty() ? 0 : 1);
    showAbout(nullptr);
}

void ProbeView::addTool(const mcp::ServerConfig &server, const mcp::Tool &tool)
{
    const CommandSpec spec = specOfTool(tool);
    QStringList arguments;
    for (const ArgumentSpec &argument : spec.arguments)
        arguments.append(argument.name + (argument.required ? QString() : QString("?")));
    auto *row = new QTreeWidgetItem(m_tools, {tool.name, QString(), spec.description});
    row->setCheckState(0, server.isOn(tool.name) ? Qt::Checked : Qt::Unchecked);
    row->setData(0, toolSignatureRole, QString(mcpCommandName(tool) + '(' + arguments.join(", ") + ')'));

    using enum CommandClass;
    const QList<CommandClass> classes{External, Network, Change, Read};
    auto *box = new ToolClassBox;
    box->setObjectName("mcpClass_" + tool.name);
    box->setAccessibleName(tr("Class of %1").arg(tool.name));
    for (const CommandClass commandClass : classes)
        box->addItem(nameOf(commandClass));
    box->setCurrentText(nameOf(server.toolClasses.value(tool.name, External)));
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, classes, name = tool.name](int index) { emit classChosen(name, classes.at(index)); });
    m_tools->setItemWidget(row, 1, box);
}

void ProbeView::showAbout(const QTreeWidgetItem *row)
{
    constexpr int longestShown = 400;
    if (row) {
        const QString about = row->data(0, toolSignatureRole).toString() + ": " + row->text(2);
        m_about->setText(about.size() > longestShown ? QString(about.left(longestShown) + "…") : about);
    } else if (m_tools->topLevelItemCount() > 0) {
        m_about->setText(tr("An external tool always waits for your approval, unless a rule names it. In "
                            "another class, it follows the run's approval mode."));
    } else {
        m_about->setText(tr("Test the server to see its tools."));
    }
}

} // namespace reins
