#pragma once

#include "engine/effects/JournaledEffects.h"
#include "engine/replay/Replay.h"
#include "journal/Journal.h"

#include <QSet>

namespace reins {

/// Leaves a step when the recording has no more to say. If that is a difference, the report has it.
struct ReplayStopped : std::exception
{
};

/// One step of a recording, and what has been asked of it so far.
struct ReplayedStep
{
    /// Keeps the first difference, and throws ReplayStopped.
    [[noreturn]] void depart(const EffectKey &effect, const QString &summary, const QString &recorded = {},
                             const QString &today = {});
    /// The same, unless the step was never finished, which explains why an effect is missing.
    [[noreturn]] void lack(const EffectKey &effect, const QString &summary, const QString &today = {});

    Journal &journal;
    /// With all of the step's events but its checkpoint.
    const RunState &record;
    ReplayReport &report;
    StepInfo info;
    bool finished = true;
    qint64 readThrough = 0;
    /// The keys of the requests and commands that today's strategy has made.
    QSet<EffectKey> made;
};

/// The effects of a replayed step. They do nothing, and stop at the first that differs from the recording.
class ReplayEffects : public JournaledEffects
{
public:
    explicit ReplayEffects(ReplayedStep &step, EffectKeys keys = {});

    void keepLessons(const Lessons & /*lessons*/) override {}
    void remember(const Memory & /*memory*/) override {}
    void note(const Note & /*note*/) override {}

protected:
    Task<ChatReply> passRequest(EffectKey effect, ChatRequest request) override;
    Task<CommandOutcome> passCommand(EffectKey effect, CommandCall call, bool own) override;
    Task<> settleAgent(EffectKey /*effect*/, AgentProfile /*draft*/) override { co_return; }
    void readLessons(const EffectKey & /*effect*/, const QString & /*goal*/) override {}
    void readSituation(const EffectKey &effect) override;
    Task<> readMemories(EffectKey /*effect*/, RecallQuery /*query*/) override { co_return; }
    Task<> undo(EffectKey /*effect*/, int /*firstStep*/) override { co_return; }
    Task<> choose(EffectKey effect, Consultation consultation) override;
    Task<> answer(EffectKey effect, QString question) override;
    void halt(const EffectKey &effect, StopCause cause, const QString &reason) override;
    std::unique_ptr<JournaledEffects> withKeys(EffectKeys keys) override;

private:
    ReplayedStep &m_step;
};

/// As a diff shows them.
QString replayedText(const ChatRequest &request);
QString replayedText(const CommandCall &call);

} // namespace reins
