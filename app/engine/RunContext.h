#pragma once

#include "engine/RunControl.h"
#include "engine/RunLog.h"
#include "engine/RunPlan.h"

namespace reins {

/// What the parts of a running run share.
struct RunContext
{
    /// The options as the user has changed them since the start.
    [[nodiscard]] const RunOptions &options() const { return log.record().options; }
    [[nodiscard]] int step() const { return log.writer().step(); }
    [[nodiscard]] RecordedEffect recorded(const QString &effect) const;
    /// What an effect read before a resume, if a reply or the user's edit rests on it. Otherwise it is better
    /// read afresh.
    [[nodiscard]] std::optional<QJsonValue> standingValue(const QString &effect) const;

    /// What the agent knows of the file that a command names.
    [[nodiscard]] KnownFile knownFile(const QString &filename) const;

    Event append(EventType type, const QString &effect, QJsonObject data);
    /// Warns of addresses that the run never saw, in a file or else in the answer.
    void flagLinks(const QString &effect, const QStringList &links, const QString &file = {});
    /// Journals that something waits for the user, and waits. Throws Halt if they pause or stop instead.
    Task<Decision> hold(Hold hold);

    Engine &engine;
    RunLog &log;
    RunPlan plan;
    RunControl control;
};

} // namespace reins
