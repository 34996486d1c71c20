#pragma once

#include "engine/state/RunState.h"

#include <map>

namespace reins {

/// Gives each effect its key, and answers it from the run's record. A live run and a replay differ only in
/// what they do about an effect that the record lacks, so a resume and a replay cannot read it differently.
class JournaledEffects : public Effects
{
public:
    /// `readThrough` is the last of the user's events that the step has been given.
    JournaledEffects(const StepInfo &info, const RunState &record, qint64 &readThrough, EffectKeys keys);

    Task<ChatReply> ask(ChatRequest request) final;
    Task<CommandOutcome> run(CommandCall call) final;
    Task<CommandOutcome> runOwn(CommandCall call) final;
    Task<CommandResult> check() final;
    Task<std::optional<QStringList>> undoChanges(int firstStep) final;
    Task<ConsultationAnswer> consult(Consultation consultation) final;
    std::optional<Lessons> findLessons(const QString &goal) final;
    Effects &branch(const QString &name) final;
    Task<std::optional<QString>> askUser(QString question) final;
    Task<AgentProfile> confirmAgent(AgentProfile draft) final;
    Situation situation() final;
    Task<QList<Memory>> recall(RecallQuery query) final;
    void pause(StopCause cause, const QString &reason) final;

    [[nodiscard]] QList<QJsonObject> kept() const final { return m_record.kept; }

protected:
    // These compare what is proposed with what is recorded, so they are called either way.
    virtual Task<ChatReply> passRequest(EffectKey effect, ChatRequest request) = 0;
    virtual Task<CommandOutcome> passCommand(EffectKey effect, CommandCall call, bool own) = 0;

    // These may record the effect anew, even if the record has it.
    virtual Task<> settleAgent(EffectKey effect, AgentProfile draft) = 0;
    virtual void readLessons(const EffectKey &effect, const QString &goal) = 0;
    virtual void readSituation(const EffectKey &effect) = 0;
    virtual Task<> readMemories(EffectKey effect, RecallQuery query) = 0;

    // These are called only for an effect that the record lacks.
    virtual Task<> undo(EffectKey effect, int firstStep) = 0;
    virtual Task<> choose(EffectKey effect, Consultation consultation) = 0;
    virtual Task<> answer(EffectKey effect, QString question) = 0;
    virtual void halt(const EffectKey &effect, StopCause cause, const QString &reason) = 0;

    virtual std::unique_ptr<JournaledEffects> withKeys(EffectKeys keys) = 0;

    EffectKey nextKey(const QString &kind) { return m_keys.next(kind); }
    [[nodiscard]] RecordedEffect recorded(const EffectKey &effect) const
    {
        return m_record.recording.effect(effect);
    }

private:
    [[nodiscard]] QJsonValue valueOf(const EffectKey &effect) const;

    const RunState &m_record;
    qint64 &m_readThrough;
    EffectKeys m_keys;
    std::map<QString, std::unique_ptr<JournaledEffects>> m_branches;
};

} // namespace reins
