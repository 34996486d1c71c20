#pragma once

#include "util/Result.h"
#include "workspace/GitGuard.h"

namespace reins {

/// The program reins-disarm, which outlives Reins if that crashes or is killed while code runs, and then
/// disarms the code's git hooks in its place.
class Disarmer
{
public:
    Disarmer() = default;
    ~Disarmer() { stop(); }
    Q_DISABLE_COPY_MOVE(Disarmer)

    /// Replaces the guards that it has. The first call that gives any starts the program.
    Result<> standBy(const QList<GitGuard> &guards);
    void stop();

private:
    Result<> start();

    int m_process = -1;
    int m_socket = -1;
};

} // namespace reins
