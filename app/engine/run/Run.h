#pragma once

#include "engine/gates/CommandGate.h"
#include "engine/gates/Recall.h"
#include "engine/run/ActiveRun.h"
#include "engine/run/ServerWindows.h"
#include "engine/state/StepSetup.h"

namespace reins {

/// A run from one start or resume to its end: step, checkpoint, and again.
class Run : public ActiveRun
{
public:
    Run(Engine &engine, ChatClient &client, local::ServerPool &localServers, std::unique_ptr<RunLog> log,
        std::unique_ptr<WorkspaceLock> workspaceLock, RunPlan plan);

    Task<> execute() override;

private:
    Task<EndEvent> stepUntilFinished();
    void checkLimits() const;
    Task<> step();
    /// Gives their paths.
    QStringList warnOfChangedCheck();
    /// Journals it too, if it has changed.
    StepInfo setUpStep();

    SecretGuard m_secrets{context()};
    ProcessWatch m_processes{context(), m_secrets};
    Snapshots m_snapshots;
    ModelGate m_modelGate;
    CommandGate m_commandGate;
    Recall m_recall;
    ServerWindows m_windows{context(), m_modelGate};
    StepSetup m_recordedSetup;
};

} // namespace reins
