#pragma once

#include "engine/run/RunControl.h"
#include "engine/run/RunLog.h"
#include "engine/run/RunPlan.h"

namespace reins {

/// What the parts of a running run share.
struct RunContext
{
    /// The options as the user has changed them since the start.
    [[nodiscard]] const RunOptions &options() const { return log.record().options; }
    [[nodiscard]] int step() const { return log.step(); }
    [[nodiscard]] RecordedEffect recorded(const EffectKey &effect) const;
    /// Whether a reply or the user's edit rests on what an effect read before a resume. Otherwise it is
    /// better read afresh.
    [[nodiscard]] bool hasStandingValue(const EffectKey &effect) const;
    /// What the agent knows of the file that a command names.
    [[nodiscard]] KnownFile knownFile(const QString &path) const;

    void append(EventPayload payload, const EffectKey &effect) { log.append(std::move(payload), effect); }
    /// Warns of addresses that the run never saw, in a file or else in the answer.
    void flagLinks(const EffectKey &effect, const QStringList &links, const QString &file = {});
    /// Journals that something waits for the user, and waits. Throws Halt if they pause or stop instead.
    Task<Decision> hold(Hold hold);
    /// Holds a choice, and journals the answer. That has no choice if it may be skipped and nobody was there.
    Task<AnswerEvent> consult(EffectKey effect, Consultation consultation);

    Engine &engine;
    RunLog &log;
    RunPlan plan;
    RunControl control;
};

} // namespace reins
