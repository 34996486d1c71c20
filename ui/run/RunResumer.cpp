#include "ui/run/RunResumer.h"

#include "config/Preferences.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "session/RunSession.h"
#include "session/ServerKeys.h"
#include "ui/wizard/ModelForm.h"
#include "ui/wizard/RunSettingsDialog.h"
#include "util/Async.h"

#include <utility>

namespace reins {

RunResumer::RunResumer(RunSession *session, ServerKeys *keys, QWidget *page)
    : QObject(page)
    , m_session(session)
    , m_keys(keys)
    , m_page(page)
{
    connect(session, &RunSession::changed, this, &RunResumer::resumeIfPausedForChanges);
}

std::optional<RunOptions> RunResumer::nextOptions() const
{
    std::optional<RunOptions> options = m_changes ? m_changes : m_session->options();
    if (const std::optional<RunOptions> &present = m_session->options(); options && present) {
        options->agent = present->agent;
        options->breakpoints = present->breakpoints;
        options->lastingEdits = present->lastingEdits;
        options->revealed = present->revealed;
    }
    return options;
}

void RunResumer::resume(int furtherSteps)
{
    std::optional<RunOptions> options = nextOptions();
    if (!options)
        return;
    options->maxSteps += furtherSteps;
    resumeWith(*options);
}

void RunResumer::allowRounds(int furtherRounds)
{
    std::optional<RunOptions> options = nextOptions();
    if (!options)
        return;
    options->rounds += furtherRounds;
    resumeWith(*options);
}

void RunResumer::resumeWith(const RunOptions &options)
{
    if (std::exchange(m_resuming, true))
        return;
    m_changes.reset();
    emit aboutToResume();
    const auto resumed = m_session->engine()->resume(m_session->id(), options, m_keys->secretsFor(options));
    m_session->watch(resumed);
    onReady(resumed, this, [this](const Result<> & /*outcome*/) { m_resuming = false; });
}

void RunResumer::stop()
{
    if (std::exchange(m_pausedForChanges, false))
        emit changesPostponed();
    m_session->engine()->stop(m_session->id());
}

void RunResumer::setApprovalRules(const ApprovalRules &rules)
{
    if (m_changes)
        m_changes->approval = rules;
    m_session->watch(m_session->engine()->setApprovalRules(m_session->id(), rules));
}

void RunResumer::grant(const QStringList &hosts, const QStringList &readOnlyFolders)
{
    if (m_changes) {
        m_changes->sandbox.hosts += hosts;
        m_changes->sandbox.readOnlyFolders += readOnlyFolders;
    }
    m_session->watch(m_session->engine()->grant(m_session->id(), hosts, readOnlyFolders));
}

void RunResumer::changeSettings()
{
    RunSettingsDialog *dialog = openSettings();
    if (!dialog)
        return;
    // A run that has finished would only give its answer again.
    if (m_session->isRunningHere() || m_session->summary().status == RunStatus::Finished) {
        dialog->showLimits();
        applyOnAccept(dialog);
    } else {
        dialog->showPageFor(m_session->projection().stopCause());
        connect(dialog, &QDialog::accepted, this, [this] { resume(); });
    }
}

void RunResumer::chooseSearchProvider()
{
    RunSettingsDialog *dialog = m_session->isRunningElsewhere() ? nullptr : openSettings();
    if (!dialog)
        return;
    dialog->showSearchProvider();
    applyOnAccept(dialog);
}

void RunResumer::applyOnAccept(RunSettingsDialog *dialog)
{
    dialog->offerApply();
    connect(dialog, &QDialog::accepted, this, [this] {
        // A run takes new settings only as it resumes.
        m_pausedForChanges = m_session->isRunningHere() && !m_session->isPausing();
        if (m_pausedForChanges)
            m_session->pause();
        else
            emit changesPostponed();
    });
}

void RunResumer::resumeIfPausedForChanges()
{
    if (m_session->isRunning() || !std::exchange(m_pausedForChanges, false))
        return;
    if (m_session->summary().status == RunStatus::Paused
        && m_session->projection().stopCause() == StopCause::User)
        resume();
}

RunSettingsDialog *RunResumer::openSettings()
{
    const std::optional<RunOptions> options = nextOptions();
    if (!options)
        return nullptr;
    auto *dialog = new RunSettingsDialog(m_session->engine(), *options, m_keys->secretsFor(*options), m_page);
    dialog->modelForm()->useKeys(m_keys);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog, shown = dialog->options()] {
        m_changes = dialog->options();
        m_keys->remember(*m_changes, dialog->secrets());
        const QString dataFolder = m_session->engine()->dataFolder();
        saveDefaults(dataFolder, withEditedPreferences(*m_changes, shown, loadDefaults(dataFolder)));
        emit defaultsChanged();
    });
    dialog->open();
    return dialog;
}

} // namespace reins
