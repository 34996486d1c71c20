#pragma once

#include "engine/gates/ModelGate.h"

namespace reins {

/// Learns a server's traits, and the windows of a run's models. They change only between steps and are
/// journaled, so a step that is run again builds the same prompts. A slow answer holds nothing up: it serves
/// a later step.
class ServerWindows
{
public:
    ServerWindows(RunContext &run, ModelGate &modelGate);

    /// Call before each step.
    Task<> update();

private:
    [[nodiscard]] bool wantsTraits() const;
    /// The models whose window the user has not set.
    [[nodiscard]] QStringList wantedModels() const;
    Task<> waitBriefly(QFuture<ServerFacts> answer, std::chrono::milliseconds timeout) const;
    void takeTraits(const ServerFacts &facts);
    void take(const ServerFacts &facts);

    RunContext &m_run;
    ModelGate &m_modelGate;
    std::optional<QFuture<ServerFacts>> m_answer;
    /// This server's, while a step that began before a resume has those that it began with.
    std::optional<ServerTraits> m_presentTraits;
    bool m_worthAsking = true;
};

} // namespace reins
