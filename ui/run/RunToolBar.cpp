#include "ui/run/RunToolBar.h"

#include "session/RunSession.h"
#include "ui/common/Actions.h"
#include "ui/common/Labels.h"
#include "ui/common/Theme.h"
#include "ui/rewind/RewindTools.h"
#include "ui/run/RunPage.h"

#include <QLabel>
#include <QMenu>

namespace reins {

RunToolBar::RunToolBar(QMenu *menu, QWidget *parent)
    : QToolBar(tr("Run"), parent)
    , m_menu(menu)
    , m_title(makeTitle())
    , m_confirm(addRunAction("confirm", "check", tr("&Approve or Send"), &RunPage::confirm))
    , m_edit(addRunAction("editHeld", "edit", tr("&Edit What Is Held"), &RunPage::editHeld))
    , m_tell(addRunAction("tell", "send", tr("Write a &Message"), &RunPage::focusMessage))
    , m_resume(addRunAction("resume", "play", tr("&Resume"), [](RunPage &page) { page.resume(); }))
    , m_pause(addRunAction("pause", "pause", tr("&Pause"), [](RunPage &page) { page.session()->pause(); }))
    , m_stop(addRunAction("stop", "stop", tr("&Stop"), &RunPage::stop))
    , m_step(addRunAction("step", "step", tr("S&tep"), [](RunPage &page) { page.advance(true); }))
    , m_continue(
          addRunAction("continue", "play", tr("C&ontinue"), [](RunPage &page) { page.advance(false); }))
    , m_breakpoint(addRunAction("breakpoint", "breakpoint", tr("Add &Breakpoint…"), &RunPage::addBreakpoint))
    , m_goals(addRunAction("goals", "goal", tr("Change &Goals…"), &RunPage::changeGoals))
    , m_settings(addRunAction("settings", "settings", tr("Resume with &Changes…"), &RunPage::changeSettings))
    , m_rerun(addRunAction("rerun", "refresh", tr("Run Again &with Changes…"), &RunPage::rerunWanted))
    , m_folder(addRunAction("folder", "folder", tr("Open &Folder"), &RunPage::openFolder))
    , m_rewind(addRunAction("rewind", "undo", tr("Rewi&nd…"),
                            [](RunPage &page) { page.rewindTools()->showChanges(); }))
    , m_fork(addRunAction("fork", "fork", tr("For&k…"), [](RunPage &page) { page.rewindTools()->fork(); }))
    , m_apply(addRunAction("apply", "check", tr("Apply to t&he Parent…"), &RunPage::applyWanted))
    , m_replay(addRunAction("replay", "replay", tr("Repla&y"),
                            [](RunPage &page) { page.rewindTools()->replay(); }))
{
    m_confirm->setShortcuts({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    m_confirm->setAutoRepeat(false);
    m_edit->setShortcut(Qt::CTRL | Qt::Key_E);
    m_tell->setShortcut(Qt::CTRL | Qt::Key_M);
    m_stop->setShortcut(Qt::CTRL | Qt::Key_Period);
    m_resume->setShortcut(Qt::CTRL | Qt::Key_R);
    m_pause->setShortcut(Qt::Key_F6);
    m_goals->setShortcut(Qt::CTRL | Qt::Key_G);
    m_step->setShortcut(Qt::Key_F10);
    m_step->setAutoRepeat(false);
    m_continue->setShortcut(Qt::Key_F5);
    m_continue->setAutoRepeat(false);
    m_breakpoint->setShortcut(Qt::Key_F9);
    menu->insertSeparator(m_step);
    m_goals->setIconText(tr("Goals"));
    menu->insertSeparator(m_resume);
    menu->insertSeparator(m_goals);
    menu->insertSeparator(m_rewind);

    m_title->setObjectName("runTitle");
    m_title->setIndent(10);

    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({16, 16});
    addWidget(m_title);
    addToolButton(this, m_goals, tr("Change what the agent works towards"));
    addToolButton(this, m_resume, tr("Carry on from where the run ended"));
    addToolButton(this, m_pause, tr("Pause once the model call or command under way has ended"));
    addToolButton(this, m_stop, tr("Break off at once; the run can be resumed"));
    insertSeparator(m_resume);
    refresh();
}

void RunToolBar::setPage(RunPage *page)
{
    if (m_page)
        m_page->session()->disconnect(this);
    m_page = page;
    if (page) {
        connect(page->session(), &RunSession::changed, this, &RunToolBar::refresh);
        connect(page->session(), &RunSession::holdsChanged, this, &RunToolBar::refresh);
    }
    refresh();
}

QAction *RunToolBar::addRunAction(const QString &name, const QString &icon, const QString &text,
                                  const std::function<void(RunPage &)> &act)
{
    QAction *action = m_menu->addAction(themedIcon(icon), text);
    action->setObjectName(name);
    connect(action, &QAction::triggered, this, [this, act] { act(*m_page); });
    return action;
}

void RunToolBar::refresh()
{
    const RunSession *session = m_page ? m_page->session() : nullptr;
    const bool isRead = session && session->options();
    const bool isOwn = isRead && !session->isRecording();
    const bool live = session && session->isRunningHere();
    const bool ended = isRead && !session->isRunning();
    const bool resumable = ended && isOwn;
    const bool pausing = live && session->isPausing();

    m_title->setText(session ? session->summary().title.simplified() : QString());
    m_confirm->setEnabled(live || resumable);
    m_tell->setEnabled(isOwn && (live || ended));
    m_edit->setEnabled(live && !session->holds().isEmpty());
    m_resume->setEnabled(resumable && session->summary().status != RunStatus::Finished);
    m_pause->setEnabled(live && !pausing && !session->isRecording());
    m_pause->setIconText(pausing ? tr("Pausing…") : tr("Pause"));
    m_stop->setEnabled(live);
    m_step->setEnabled(live || m_resume->isEnabled());
    m_continue->setEnabled(m_step->isEnabled());
    m_breakpoint->setEnabled(live || resumable);
    m_goals->setEnabled(m_tell->isEnabled());
    m_settings->setEnabled(m_tell->isEnabled());
    m_settings->setText(!m_resume->isEnabled() ? tr("&Change Settings…") : tr("Resume with &Changes…"));
    m_rerun->setEnabled(isOwn);
    m_apply->setEnabled(ended && !session->summary().parent.isEmpty());
    m_fork->setEnabled(isRead);
    m_replay->setEnabled(isRead);
    m_folder->setEnabled(isRead);
    m_rewind->setEnabled(isRead);
}

} // namespace reins
