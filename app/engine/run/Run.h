#pragma once

#include "engine/gates/CommandGate.h"
#include "engine/gates/Recall.h"
#include "engine/run/ActiveRun.h"
#include "engine/run/ServerWindows.h"
#include "engine/state/StepSetup.h"
#include "workspace/WorkspaceLock.h"

namespace reins {

/// A run from one start or resume to its end: step, checkpoint, and again.
class Run : public ActiveRun
{
public:
    Run(Engine &engine, ChatClient &client, local::ServerPool &localServers, std::unique_ptr<RunLog> log,
        std::unique_ptr<WorkspaceLock> workspaceLock, RunPlan plan);

    Task<> execute() override;
    RunContext &context() override { return m_context; }

private:
    Task<QString> stepUntilFinished();
    Task<> handOverAttachments();
    void checkLimits() const;
    Task<> step();
    /// Gives their paths.
    QStringList warnOfChangedCheck();
    /// Journals it too, if it has changed.
    StepInfo setUpStep();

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
