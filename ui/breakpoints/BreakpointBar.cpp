#include "ui/breakpoints/BreakpointBar.h"

#include "events/RequestEdits.h"
#include "session/RunSession.h"
#include "ui/breakpoints/BreakpointForm.h"
#include "ui/common/ToolButton.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QShortcut>
#include <QToolButton>

namespace reins {

BreakpointBar::BreakpointBar(RunSession *session, QWidget *parent)
    : QWidget(parent)
    , m_session(session)
    , m_list(new QListWidget)
    , m_form(new BreakpointForm)
    , m_step(makeToolButton("step", tr("Step"), "stepEffect"))
    , m_continue(makeToolButton("play", tr("Continue"), "continueRun"))
    , m_remove(makeToolButton("remove", tr("Remove"), "removeBreakpoint"))
{
    setObjectName("breakpointBar");
    m_list->setObjectName("breakpoints");
    m_list->setAccessibleName(tr("Breakpoints and lasting edits"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setIconSize({14, 14});
    QToolButton *more = makeToolButton("breakpoint", tr("Add breakpoint"), "addBreakpoint");
    more->setToolTip(tr("Hold a request or a reply (F9)"));
    m_step->setToolTip(tr("Let what is held go ahead, and hold the next request, reply or command (F10)"));
    m_continue->setToolTip(tr("Let what is held go ahead, and run to the next breakpoint (F5)"));
    m_remove->setToolTip(tr("Take back the chosen breakpoint or edit"));

    auto *buttons = new QHBoxLayout;
    buttons->setSpacing(2);
    buttons->addWidget(m_step);
    buttons->addWidget(m_continue);
    buttons->addStretch();
    buttons->addWidget(more);
    buttons->addWidget(m_remove);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(buttons);
    layout->addWidget(m_list);
    layout->addWidget(m_form);
    m_form->hide();

    connect(session, &RunSession::changed, this, &BreakpointBar::refresh);
    connect(m_list, &QListWidget::currentRowChanged, this,
            [this](int row) { m_remove->setEnabled(row >= 0); });
    connect(m_step, &QToolButton::clicked, this, [this] { emit advanceWanted(true); });
    connect(m_continue, &QToolButton::clicked, this, [this] { emit advanceWanted(false); });
    connect(more, &QToolButton::clicked, this, &BreakpointBar::openForm);
    connect(m_remove, &QToolButton::clicked, this, &BreakpointBar::removeChosen);
    connect(new QShortcut(QKeySequence::Delete, m_list, nullptr, nullptr, Qt::WidgetShortcut),
            &QShortcut::activated, this, &BreakpointBar::removeChosen);
    connect(m_form, &BreakpointForm::accepted, this, &BreakpointBar::add);
    connect(m_form, &BreakpointForm::dismissed, this, &BreakpointBar::closeForm);
    hide();
}

void BreakpointBar::openForm()
{
    m_form->show();
    refresh();
    m_form->setFocus();
}

void BreakpointBar::refresh()
{
    if (const std::optional<RunOptions> &options = m_session->options();
        options && (options->breakpoints != m_breakpoints || options->lastingEdits != m_edits)) {
        m_breakpoints = options->breakpoints;
        m_edits = options->lastingEdits;
        fillList();
    }
    const bool any = m_list->count() > 0;
    const bool isRecording = m_session->isRecording();
    const bool canGoOn =
        isRecording ? m_session->isRunning() : m_session->summary().status != RunStatus::Finished;
    m_step->setEnabled(canGoOn);
    m_continue->setEnabled(canGoOn);
    m_remove->setEnabled(m_list->currentRow() >= 0);
    m_list->setVisible(any);
    setEnabled(!m_session->isRunningElsewhere());
    // Breakpoints are the only way to steer another program.
    setVisible(any || !m_form->isHidden() || (isRecording && m_session->isRunningHere()));
}

void BreakpointBar::fillList()
{
    constexpr int mostRows = 3;
    m_list->clear();
    for (const Breakpoint &breakpoint : std::as_const(m_breakpoints))
        m_list->addItem(new QListWidgetItem(themedIcon("breakpoint", Tone::Bad),
                                            tr("Hold %1").arg(breakpoint.describe().simplified())));
    for (const LastingEdit &edit : std::as_const(m_edits))
        m_list->addItem(
            new QListWidgetItem(themedIcon("edit"), tr("Keep your edit: %1").arg(describeEdit(edit))));
    m_list->setFixedHeight((std::min(m_list->count(), mostRows) * m_list->sizeHintForRow(0))
                           + (2 * m_list->frameWidth()));
}

void BreakpointBar::closeForm()
{
    emit focusReleased();
    m_form->hide();
    refresh();
}

void BreakpointBar::add(const Breakpoint &breakpoint)
{
    if (!m_breakpoints.contains(breakpoint))
        m_session->watch(
            m_session->engine()->setBreakpoints(m_session->id(), m_breakpoints + QList{breakpoint}));
    closeForm();
}

void BreakpointBar::removeChosen()
{
    const int row = m_list->currentRow();
    Engine *engine = m_session->engine();
    if (row >= m_breakpoints.size()) {
        m_session->watch(engine->dropLastingEdit(m_session->id(), m_edits.at(row - m_breakpoints.size())));
    } else if (row >= 0) {
        QList<Breakpoint> fewer = m_breakpoints;
        fewer.removeAt(row);
        m_session->watch(engine->setBreakpoints(m_session->id(), fewer));
    }
}

} // namespace reins
