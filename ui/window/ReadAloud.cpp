#include "ui/window/ReadAloud.h"

#include "session/RunSession.h"
#include "speech/Speaker.h"

#include <QAction>
#include <QPushButton>

namespace reins {

ReadAloud::ReadAloud(const RunFeed *feed)
    : m_speaker(new Speaker(this))
    , m_action(new QAction(tr("Read A&loud"), this))
{
    setObjectName("speechProblem");
    m_action->setObjectName("readAloud");
    m_action->setCheckable(true);
    connect(m_action, &QAction::triggered, this, [this](bool on) {
        clear();
        m_speaker->setOn(m_run, on);
    });
    connect(addButton(tr("Dismiss")), &QPushButton::clicked, this, &Banner::clear);
    connect(feed, &RunFeed::recorded, m_speaker, &Speaker::take);
    connect(m_speaker, &Speaker::failed, this, [this](const QString &problem) {
        showMessage(Tone::Warning, problem);
        refresh();
    });
}

void ReadAloud::setShownRun(const RunSession *session)
{
    m_run = session ? session->id() : QString();
    m_speaksByDefault = session && session->options() && session->options()->speak;
    refresh();
}

void ReadAloud::refresh()
{
    m_action->setEnabled(!m_run.isEmpty());
    m_action->setChecked(!m_run.isEmpty() && m_speaker->isOn(m_run, m_speaksByDefault));
}

} // namespace reins
