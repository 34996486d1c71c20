#pragma once

#include "events/EffectKey.h"
#include "options/RunOptions.h"
#include "util/Result.h"

#include <QFuture>

namespace reins {

class Engine;

/// Where today's strategy first leaves the recording.
struct ReplayDifference
{
    int step = 0;
    EffectKey effect;
    /// One sentence.
    QString summary;
    /// A unified diff from the recording to today; it may be empty.
    QString diff;

    static ReplayDifference between(int step, const EffectKey &effect, const QString &summary,
                                    const QString &recorded, const QString &today);
};

struct ReplayReport
{
    /// How many matched.
    int steps = 0;
    int requests = 0;
    std::optional<ReplayDifference> difference;
    bool isOfProgram = false;
    /// How many requests matched only once their dates, times and ids were set aside.
    int looseMatches = 0;

    [[nodiscard]] QString verdict() const;
};

/// Runs today's strategy and templates with every effect answered from a run's events. It reads the journal
/// and the templates, and touches nothing else. Whatever differs between `changed` and the run's present
/// options applies from the first step. The recording of another program goes to replayProgram(). This is a
/// call of the engine, and returns at once as its own do.
QFuture<Result<ReplayReport>> replayRun(Engine &engine, const QString &run,
                                        const std::optional<RunOptions> &changed = {});

} // namespace reins
