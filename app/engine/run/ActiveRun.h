#pragma once

#include "engine/run/RunContext.h"

namespace reins {

/// A run that is under way on the engine's thread.
class ActiveRun
{
public:
    ActiveRun() = default;
    virtual ~ActiveRun() = default;
    Q_DISABLE_COPY_MOVE(ActiveRun)

    /// Throws nothing. Keep the run until this has ended.
    virtual Task<> execute() = 0;
    virtual RunContext &context() = 0;

    RunLog &log() { return context().log; }
    RunControl &control() { return context().control; }
    const RunPlan &plan() { return context().plan; }
};

} // namespace reins
