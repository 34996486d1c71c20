#pragma once

#include "options/RunOptions.h"

#include <QObject>

#include <functional>

namespace reins {

class Engine;
class RunWizard;
class ServerKeys;
class TaskBox;
struct Example;

/// Every way in which the window starts a new run, and the defaults that they begin from.
class RunStarter : public QObject
{
    Q_OBJECT

public:
    RunStarter(Engine *engine, ServerKeys *keys, RunOptions *defaults, QWidget *window);

    [[nodiscard]] Engine *engine() const { return m_engine; }
    [[nodiscard]] ServerKeys *keys() const { return m_keys; }
    [[nodiscard]] const QList<Endpoint> &localServers() const { return m_localServers; }
    void lookForServersAt(const QList<Endpoint> &servers) { m_localServers = servers; }

    /// Without the wizard, which opens only if the engine refuses.
    void start(const RunOptions &options);
    /// Starts its tasks, and keeps its defaults up to date.
    void serve(TaskBox *box);
    void openWizard();
    void showExample(const Example &example);
    void rerun(RunOptions options);
    void openLibrary();
    /// Checks what the next run would start with.
    void checkSetup();

    /// The saved ones, or those that the window began with while no model is saved.
    [[nodiscard]] RunOptions savedDefaults() const;
    /// Makes the change to the saved defaults, to the window's, and to what the wizard holds.
    void changeDefaults(const std::function<void(RunOptions &)> &change);
    /// After a run's own settings have changed them.
    void takeSavedPreferences();

signals:
    void started(const QString &run);

private:
    RunWizard *wizard();
    void startFromWizard();
    void startFromBox(const RunOptions &options);
    void noteStarted(const RunOptions &options, const QString &run);
    void refreshBox();
    void saveChoices(const RunOptions &chosen);

    Engine *m_engine;
    ServerKeys *m_keys;
    RunOptions *m_defaults;
    QWidget *m_window;
    QList<Endpoint> m_localServers;
    TaskBox *m_box = nullptr;
    /// The defaults as the wizard's last run has left them.
    std::optional<RunOptions> m_next;
    /// Made on first use, so that the window is up sooner.
    RunWizard *m_wizard = nullptr;
};

} // namespace reins
