#pragma once

#include "engine/fork/ForkOpening.h"
#include "recorder/Playback.h"
#include "recorder/Routes.h"
#include "secrets/Secret.h"

namespace reins {

struct RunPlan;

/// Where another program runs. In the first two it has the user's rights, environment and keys.
enum class ProgramPlace : quint8 { Terminal, Background, Sandbox };

/// What the run of another program has beside its options.
struct ProgramPlan
{
    ProgramPlace place = ProgramPlace::Sandbox;
    /// Somebody may hold its calls.
    bool isWatched = true;
    /// With any secrets, which the options have lost.
    QStringList command;
    Routes routes;

    // For a fork.
    QString parent;
    /// The last step whose reply is played back.
    int forkStep = 0;
    Playback playback;
    /// For the step after that.
    ForkOpening opening;
};

/// As RunPlan::make().
Result<RunPlan> planProgram(RunOptions options, const Secrets &secrets, const QString &dataFolder,
                            ProgramPlace place);
/// Fails for a command that somebody else has written, until the user has agreed to it.
Result<> checkTrusted(const Program &program);
/// As in "--api-key VALUE", "TOKEN=VALUE" or a bare key. The rest of a command line is ordinary text.
QList<Secret> secretsInArguments(const QStringList &words);

} // namespace reins
