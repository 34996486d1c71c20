#pragma once

#include "engine/effects/JournaledEffects.h"
#include "engine/gates/CommandGate.h"
#include "engine/gates/Recall.h"

namespace reins {

/// What the effects of one step share.
struct StepContext
{
    RunContext &run;
    ModelGate &modelGate;
    CommandGate &commandGate;
    Recall &recall;
    Snapshots &snapshots;
    const SecretGuard &secrets;
    ProcessWatch &processes;

    StepInfo info;
    /// The last of the user's events that the strategy was given.
    qint64 readThrough = 0;
};

/// The effects of a live step, or of a command in it. Each goes to its gate, and is journaled.
class StepEffects : public JournaledEffects
{
public:
    explicit StepEffects(StepContext &step, EffectKeys keys = {});

    void keepLessons(const Lessons &lessons) override;
    void remember(const Memory &memory) override;
    void note(const Note &note) override;

    [[nodiscard]] ApprovalRules presentRules() const override { return m_run.options().approval; }
    [[nodiscard]] KnownFile knownFile(const QString &path) const override { return m_run.knownFile(path); }
    [[nodiscard]] std::stop_token stopToken() const override { return m_run.control.stopToken(); }

protected:
    Task<ChatReply> passRequest(EffectKey effect, ChatRequest request) override;
    Task<CommandOutcome> passCommand(EffectKey effect, CommandCall call, bool own) override;
    Task<> settleAgent(EffectKey effect, AgentProfile draft) override;
    void readLessons(const EffectKey &effect, const QString &goal) override;
    void readSituation(const EffectKey &effect) override;
    Task<> readMemories(EffectKey effect, RecallQuery query) override;
    Task<> undo(EffectKey effect, int firstStep) override;
    Task<> choose(EffectKey effect, Consultation consultation) override;
    Task<> answer(EffectKey effect, QString question) override;
    void halt(const EffectKey &effect, StopCause cause, const QString &reason) override;
    std::unique_ptr<JournaledEffects> withKeys(EffectKeys keys) override;

private:
    StepContext &m_step;
    RunContext &m_run;
};

} // namespace reins
