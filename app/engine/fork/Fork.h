#pragma once

#include "options/RunOptions.h"
#include "util/Async.h"
#include "util/Result.h"

/// Branching off a run. These are calls of the engine, and return at once as its own do.
namespace reins {

class Engine;
class EngineThread;

/// What a fork from the end of a step begins from.
struct ForkPoint
{
    /// The parent's present options with the task and goals of that moment, no workspace, and none of the
    /// commands, hosts and secret files that the user allowed while it ran.
    RunOptions options;
    /// The reply that decided what the parent's next step did, as text to edit.
    std::optional<QString> reply;
    /// Whether the parent's next step proposed a command.
    bool hasCommands = false;
    /// The run had given its answer, so a fork does nothing unless it is told more.
    bool finished = false;
    /// What the user told the parent between the two steps. A fork hears it only if it is given again.
    QString message;
};

struct ForkRequest
{
    /// How the fork's first step goes. For the last two, the parent's replies up to its first command are
    /// used again at no cost: as they were, or with `reply` in place of the one that ForkPoint gives.
    enum class Start : quint8 { AsUsual, HoldPrompts, HoldCommands, GivenReply };

    QString parent;
    /// The last step that the two share, or 0.
    int step = 0;
    /// Begin from ForkPoint's. A workspace must be missing or empty.
    RunOptions options;
    Start start = Start::AsUsual;
    QString reply;
    /// Optional. The agent is told this first.
    QString message;
    /// Optional. It is given the folder once the files are there, on a worker thread.
    std::function<Result<>(const QString &folder)> changeFiles;
};

QFuture<Result<ForkPoint>> forkPoint(Engine &engine, const QString &run, int step);

/// The work of Engine::startFork(), on the engine's thread.
Task<> launchFork(EngineThread &host, QString dataFolder, ForkRequest request, Secrets secrets,
                  std::shared_ptr<Completion<Result<QString>>> done);

} // namespace reins
