#pragma once

#include "engine/RunContext.h"

namespace reins {

/// Learns the windows of a run's models from its server. They change only between steps and are journaled, so
/// a step that is run again builds the same prompts. A slow answer holds nothing up: it serves a later step.
class ServerWindows
{
public:
    explicit ServerWindows(RunContext &run);

    /// Call before each step.
    Task<> update();

private:
    /// The models whose window the user has not set.
    [[nodiscard]] QStringList wantedModels() const;
    Task<> waitBriefly(QFuture<ServerFacts> answer, std::chrono::milliseconds patience) const;
    void take(const ServerFacts &facts);

    RunContext &m_run;
    std::optional<QFuture<ServerFacts>> m_answer;
    bool m_worthAsking = true;
};

} // namespace reins
