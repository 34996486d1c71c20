#include "ui/run/EndBanner.h"

#include "session/RunSession.h"
#include "strategies/Registry.h"

#include <QPushButton>

namespace reins {

static constexpr int furtherStepsOffered = 25;
static constexpr int furtherRoundsOffered = 3;

/// Empty when no setting is to blame.
static QString remedyFor(StopCause cause)
{
    switch (cause) {
    case StopCause::StepLimit:
        return EndBanner::tr("Change the limit…");
    case StopCause::Budget:
        return EndBanner::tr("Raise the budget…");
    case StopCause::Server:
        return EndBanner::tr("Change server, key or model…");
    case StopCause::Context:
        return EndBanner::tr("Change the window or model…");
    case StopCause::Replies:
    case StopCause::Loop:
        return EndBanner::tr("Change the model…");
    case StopCause::User:
    case StopCause::Storage:
    case StopCause::Rounds:
    case StopCause::Unachieved:
    case StopCause::Departure:
        break;
    }
    return {};
}

EndBanner::EndBanner(RunSession *session, QWidget *parent)
    : Banner(parent)
    , m_session(session)
    , m_moreSteps(addButton(tr("Allow %1 more steps").arg(furtherStepsOffered), "moreSteps"))
    , m_moreRounds(addButton({}, "moreRounds"))
    , m_advise(addButton(tr("Send it a message"), "advise"))
    , m_settings(addButton({}, "changeSettings"))
    , m_resume(addButton(tr("Resume"), "resumeRun"))
    , m_review(addButton(tr("Review changes"), "reviewChanges"))
    , m_apply(addButton(tr("Apply to the parent…"), "applyFork"))
    , m_folder(addButton(tr("Open folder"), "openFolder"))
    , m_rerun(addButton(tr("Run again with changes…"), "runAgain"))
{
    setObjectName("ending");
    m_moreSteps->setIcon(themedIcon("play"));
    m_moreRounds->setIcon(themedIcon("play"));
    m_advise->setIcon(themedIcon("send"));
    m_settings->setIcon(themedIcon("settings"));
    m_resume->setIcon(themedIcon("play"));
    m_review->setIcon(themedIcon("edit"));
    m_apply->setIcon(themedIcon("check"));
    connect(m_review, &QPushButton::clicked, this, &EndBanner::reviewWanted);
    connect(m_apply, &QPushButton::clicked, this, &EndBanner::applyWanted);
    m_folder->setIcon(themedIcon("folder"));
    m_rerun->setIcon(themedIcon("refresh"));
    connect(m_moreSteps, &QPushButton::clicked, this, [this] { emit resumeWanted(furtherStepsOffered); });
    connect(m_moreRounds, &QPushButton::clicked, this, [this] { emit roundsWanted(furtherRoundsOffered); });
    connect(m_resume, &QPushButton::clicked, this, [this] { emit resumeWanted(0); });
    connect(m_settings, &QPushButton::clicked, this, &EndBanner::settingsWanted);
    connect(m_advise, &QPushButton::clicked, this, &EndBanner::messageWanted);
    connect(m_folder, &QPushButton::clicked, this, &EndBanner::folderWanted);
    connect(m_rerun, &QPushButton::clicked, this, &EndBanner::rerunWanted);
    connect(session, &RunSession::changed, this, &EndBanner::refresh);
}

void EndBanner::refresh()
{
    if (m_session->isRunningHere() || !m_session->options() || !m_session->isRead()) {
        clear();
        return;
    }
    const bool isOwn = !m_session->isRecording();
    const bool finished = !isOwn || m_session->summary().status == RunStatus::Finished;
    const bool halted = !finished && !m_session->isRunning();
    const StopCause cause = m_session->projection().stopCause();
    m_settings->setText(remedyFor(cause));
    m_settings->setVisible(halted && !m_settings->text().isEmpty());
    m_moreSteps->setVisible(halted && cause == StopCause::StepLimit);
    const bool outOfRounds = halted && cause == StopCause::Rounds;
    const bool gaveUp = halted && cause == StopCause::Unachieved;
    if (outOfRounds)
        m_moreRounds->setText(
            guideFor(m_session->summary().strategy).moreRoundsText.arg(furtherRoundsOffered));
    m_moreRounds->setVisible(outOfRounds);
    m_resume->setVisible(halted && !outOfRounds && cause != StopCause::StepLimit
                         && cause != StopCause::Budget);
    m_advise->setVisible(gaveUp || (halted && cause == StopCause::Loop));
    const bool isFork = !m_session->summary().parent.isEmpty();
    m_review->setVisible(finished && !m_session->projection().filesMade().isEmpty());
    m_apply->setVisible(isFork && !m_session->isRunning());
    m_folder->setVisible(finished && !isFork);
    m_rerun->setVisible(isOwn && (finished || outOfRounds || gaveUp));
    showReason();
}

void EndBanner::showReason()
{
    const RunProjection &run = m_session->projection();
    const QString reason = run.end() ? run.end()->reason : QString();
    if (m_session->isRecording()) {
        showMessage(reason.isEmpty() ? Tone::Accent : Tone::Warning,
                    QString(tr("This is a recording of another program.") + u' ' + reason).trimmed());
        return;
    }
    switch (m_session->summary().status) {
    case RunStatus::Running:
        showMessage(Tone::Accent, tr("Another process is running this agent, so it can only be read here."));
        break;
    case RunStatus::Finished:
        showMessage(Tone::Good, tr("The agent has finished. Send it a message to carry on."));
        break;
    case RunStatus::Interrupted:
        showMessage(Tone::Warning, tr("The program ended while this run was under way. It can carry on from "
                                      "where it was."));
        break;
    case RunStatus::Failed:
        showMessage(Tone::Bad, reason);
        break;
    case RunStatus::Paused:
        showMessage(run.stopCause() == StopCause::User ? Tone::Accent : Tone::Warning, reason);
        break;
    }
}

} // namespace reins
