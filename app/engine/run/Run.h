#pragma once

#include "engine/gates/CommandGate.h"
#include "engine/gates/Recall.h"
#include "engine/run/ServerWindows.h"
#include "engine/state/StepSetup.h"
#include "workspace/WorkspaceLock.h"

namespace reins {

/// A run from one start or resume to its end: step, checkpoint, and again.
class Run
{
public:
    Run(Engine &engine, ChatClient &client, local::ServerPool &localServers, std::unique_ptr<RunLog> log,
        std::unique_ptr<WorkspaceLock> workspaceLock, RunPlan plan);

    /// Throws nothing. Keep the run until this has ended.
    Task<> execute();

    RunLog &log() { return *m_log; }
    RunControl &control() { return m_context.control; }
    [[nodiscard]] const RunPlan &plan() const { return m_context.plan; }

private:
    Task<QString> stepUntilFinished();
    Task<> handOverAttachments();
    void checkLimits() const;
    Task<> step();
    /// Gives their paths.
    QStringList warnOfChangedCheck();
    /// Journals it too, if it has changed.
    StepInfo setUpStep();
    void end(EndEvent end);

    std::unique_ptr<RunLog> m_log;
    std::unique_ptr<WorkspaceLock> m_workspaceLock;
    RunContext m_context;
    SecretGuard m_secrets{m_context};
    ProcessWatch m_processes{m_context, m_secrets};
    Snapshots m_snapshots;
    ModelGate m_modelGate;
    CommandGate m_commandGate;
    Recall m_recall;
    ServerWindows m_windows{m_context, m_modelGate};
    StepSetup m_recordedSetup;
};

} // namespace reins
