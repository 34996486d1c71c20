#pragma once

#include "engine/program/ProgramGate.h"
#include "engine/run/ActiveRun.h"
#include "engine/run/ProcessWatch.h"

namespace reins {

/// The run of another program, from its launch to its exit. It cannot be resumed.
class ProgramRun : public ActiveRun
{
public:
    ProgramRun(Engine &engine, local::ServerPool &localServers, std::unique_ptr<RunLog> log,
               std::unique_ptr<WorkspaceLock> workspaceLock, RunPlan plan);

    Task<> execute() override;

private:
    Task<Result<ProcessResult>> serveAndRun();
    Task<Result<ProcessResult>> runProgram(quint16 port);
    [[nodiscard]] EndEvent endOfProgram(const Result<ProcessResult> &process) const;
    void noteOutput(const ProcessResult &process);

    SecretGuard m_secrets{context()};
    ProcessWatch m_processes{context(), m_secrets};
    ProgramLog m_programLog{context(), m_secrets};
    ProgramGate m_gate;
    bool m_wasStopped = false;
};

} // namespace reins
