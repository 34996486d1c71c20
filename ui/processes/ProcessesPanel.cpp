#include "ui/processes/ProcessesPanel.h"

#include "engine/Engine.h"
#include "ui/common/Banner.h"
#include "ui/common/TextTable.h"
#include "ui/common/ToolButton.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>

namespace reins {

static TextTable::Cell cellOfProcess(const ProcessInfo &process, int column)
{
    if (column == 0)
        return {QString::number(process.number), Tone::Muted};
    if (column == 1)
        return {process.command.simplified()};
    if (!process.ending.isEmpty())
        return {process.ending, Tone::Muted};
    QStringList ports;
    for (const quint16 port : process.ports)
        ports.append(QString::number(port));
    return {ports.isEmpty() ? ProcessesPanel::tr("running")
                            : ProcessesPanel::tr("serving %1").arg(ports.join(", ")),
            Tone::Good};
}

ProcessesPanel::ProcessesPanel(Engine *engine, QWidget *parent)
    : SidePanel(parent)
    , m_engine(engine)
    , m_table(new TextTable("processes", tr("Processes"), {tr("No."), tr("Command"), tr("State")}))
    , m_output(new CodeEditor)
    , m_problem(new Banner)
    , m_stop(makeToolButton("stop", tr("Stop"), "stopProcess"))
    , m_open(makeToolButton("eye", {}, "openPort"))
{
    m_table->setMaximumHeight(6 * m_table->lineHeight());
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    m_output->setObjectName("processOutput");
    m_output->setAccessibleName(tr("Output"));
    m_output->setReadOnly(true);
    m_output->setWrapping(true);
    m_open->setToolTip(tr("Programs on this computer can then reach the server, until the run ends"));

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_open);
    buttons->addStretch();
    buttons->addWidget(m_stop);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_table);
    layout->addLayout(buttons);
    layout->addWidget(m_problem);
    layout->addWidget(m_output, 1);

    connect(m_table, &TextTable::currentRowChanged, this, &ProcessesPanel::showChosen);
    connect(m_stop, &QToolButton::clicked, this, [this] { m_engine->stopProcess(m_run, chosen().number); });
    connect(m_open, &QToolButton::clicked, this, [this] {
        const QList<quint16> ports = chosen().ports;
        if (ports.size() == 1) {
            openPort(ports.first());
            return;
        }
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const quint16 port : ports)
            menu->addAction(tr("Port %1").arg(port), this, [this, port] { openPort(port); });
        menu->popup(m_open->mapToGlobal(m_open->rect().bottomLeft()));
    });
}

void ProcessesPanel::setRun(const RunSummary &run)
{
    m_run = run.id;
    m_problem->clear();
    setProcesses({});
}

void ProcessesPanel::setProcesses(const QList<ProcessInfo> &processes)
{
    const int number = chosen().number;
    m_processes = processes;
    m_processes.removeIf([](const ProcessInfo &process) { return process.number == 0; });
    {
        const QSignalBlocker quiet(m_table);
        m_table->setRows(m_processes.size(), [all = m_processes](int row, int column) {
            return cellOfProcess(all.at(row), column);
        });
        const qsizetype row =
            std::ranges::find(m_processes, number, &ProcessInfo::number) - m_processes.begin();
        m_table->chooseRow(std::min(row, m_processes.size() - 1));
    }
    showChosen();
}

ProcessInfo ProcessesPanel::chosen() const
{
    return m_processes.value(m_table->currentIndex().row());
}

void ProcessesPanel::showChosen()
{
    const ProcessInfo process = chosen();
    m_stop->setEnabled(process.number > 0 && process.ending.isEmpty());
    m_open->setVisible(!process.ports.isEmpty());
    m_open->setText(process.ports.size() == 1 ? tr("Open port %1 in the browser").arg(process.ports.first())
                                              : tr("Open in the browser"));
    if (m_output->text() == process.screen || (m_output->hasSelectedText() && m_output->hasFocus()))
        return;
    m_output->setText(process.screen);
    m_output->SendScintilla(QsciScintilla::SCI_DOCUMENTEND);
}

void ProcessesPanel::openPort(quint16 port)
{
    onReady(m_engine->exposePort(m_run, port), this, [this](const Result<quint16> &outer) {
        const QUrl address(QString("http://127.0.0.1:%1/").arg(outer.value_or(0)));
        if (!outer)
            m_problem->showMessage(Tone::Bad, outer.error());
        else if (!QDesktopServices::openUrl(address))
            m_problem->showMessage(
                Tone::Accent, tr("No browser could be started. The server is at %1").arg(address.toString()));
    });
}

} // namespace reins
