#pragma once

#include "engine/Engine.h"
#include "engine/run/ActiveRun.h"
#include "journal/MemoryIndex.h"
#include "llm/ChatClient.h"
#include "local/ServerPool.h"

namespace reins {

/// The engine's thread: it owns the journal, the model client, local models and the running runs. Engine
/// describes the calls; here they may also throw StorageError.
class EngineThread : public QObject
{
public:
    explicit EngineThread(Engine &engine);

    Journal &journal();
    ChatClient &client();
    local::ServerPool &localServers();

    Result<QString> start(RunOptions options, const Secrets &secrets);
    Result<QString> record(RunOptions options, ProgramPlace place, bool isWatched);
    Result<> resume(const QString &run, RunOptions options, const Secrets &secrets);
    /// A fork has an opening: events that come just after its `run` event.
    Result<> launch(const RunSummary &summary, RunPlan plan, const QList<Event> &opening = {});
    Result<RunSummary> findRun(const QString &idOrPrefix);
    RunOptions options(const QString &run);
    MemoryIndex memoryOf(const QString &run);
    Result<> setApprovalRules(const QString &run, const ApprovalRules &rules);

    /// Null unless the run is running here.
    ActiveRun *running(const QString &run);
    /// Opens the run for the length of the call, if it is not running.
    Result<> write(const QString &run, const std::function<void(RunLog &)> &change);

    /// Keeps the thread alive until a task has ended. Such a task watches stopToken().
    Task<> keepAliveFor(Task<> task);
    [[nodiscard]] std::stop_token stopToken() const { return m_shutdown.get_token(); }
    /// Stops everything, and ends the thread once it has stopped.
    void shutDown();

private:
    Result<QString> launchNew(RunPlan plan);
    Task<> drive(QString run);
    void quitIfDone();

    Engine &m_engine;
    QString m_dataFolder;
    std::unique_ptr<Journal> m_journal;
    std::unique_ptr<ChatClient> m_client;
    std::unique_ptr<local::ServerPool> m_localServers;
    std::map<QString, std::unique_ptr<ActiveRun>> m_runs;
    std::stop_source m_shutdown;
    int m_tasks = 0;
};

} // namespace reins
