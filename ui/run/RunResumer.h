#pragma once

#include "options/RunOptions.h"

#include <QObject>

#include <optional>

namespace reins {

class RunSession;
class RunSettingsDialog;
class ServerKeys;

/// Carries a run on, with the settings that the user has changed since it last ran.
class RunResumer : public QObject
{
    Q_OBJECT

public:
    /// Its dialogs open over the page.
    RunResumer(RunSession *session, ServerKeys *keys, QWidget *page);

    /// No resume is under way, and no settings wait for one.
    [[nodiscard]] bool isIdle() const { return !m_resuming && !m_changes; }
    /// Nothing until the run's options have been read.
    [[nodiscard]] std::optional<RunOptions> nextOptions() const;

    void resume(int furtherSteps = 0);
    void allowRounds(int furtherRounds);
    void resumeWith(const RunOptions &options);
    /// It stays stopped, even if it was being paused for new settings.
    void stop();
    void setApprovalRules(const ApprovalRules &rules);
    void grant(const QStringList &hosts, const QStringList &readOnlyFolders);
    /// Once the user has accepted them, a live run is paused and resumed, and any other is resumed.
    void changeSettings();
    void chooseSearchProvider();

signals:
    void aboutToResume();
    /// The run is not resumed for them, so they wait until it is.
    void changesPostponed();
    void defaultsChanged();

private:
    /// Null until the run's options have been read.
    RunSettingsDialog *openSettings();
    void applyOnAccept(RunSettingsDialog *dialog);
    void resumeIfPausedForChanges();

    RunSession *m_session;
    ServerKeys *m_keys;
    QWidget *m_page;
    bool m_resuming = false;
    /// Settings that wait for the next resume.
    std::optional<RunOptions> m_changes;
    bool m_pausedForChanges = false;
};

} // namespace reins
