#pragma once

#include "agent/Strategy.h"
#include "commands/Registry.h"
#include "llm/ModelTable.h"
#include "util/Memo.h"

namespace reins {

namespace mcp {
class Server;
}

struct ProgramPlan;

/// A run's options once they have been checked, with what they name looked up.
struct RunPlan
{
    /// A failure means bad input.
    static Result<RunPlan> make(RunOptions options, const Secrets &secrets, const QString &dataFolder);
    /// A part of make(): finds a local model, and checks the server and the budget.
    Result<> settleServer(const QString &dataFolder);
    /// For a new run: what the user has switched off becomes a rule, which they can take back in that run.
    Result<> denySwitchedOff(const QString &dataFolder);

    /// The table's entry, with what the server has told, and the user's own window and price for the run's
    /// model.
    [[nodiscard]] ModelInfo modelInfo(const QString &model) const;
    [[nodiscard]] QList<CommandSpec> specs() const;
    [[nodiscard]] QString strategyName() const { return program ? options.strategy : strategy.name(); }
    /// With the dialect to try first for its model, and the run's effort.
    [[nodiscard]] ChatRequest addressed(ChatRequest request) const;
    /// In that model's dialect and limits, and without the fields that only the first model can read.
    [[nodiscard]] ChatRequest forOtherModel(ChatRequest request, const QString &model) const;

    RunOptions options;
    Secrets secrets;
    Strategy strategy;
    ModelTable models;
    /// A step asks for its model's entry several times.
    mutable Memo<QStringList, ModelInfo> latestEntry;
    /// Tokens by model. ServerWindows keeps them up to date.
    QMap<QString, int> serverWindows;
    /// What else the server has told, or shown by a refusal, since the run started or resumed.
    ServerFacts serverFacts;
    ServerTraits serverTraits;
    Workspace workspace;
    std::shared_ptr<Sandbox> sandbox;
    QList<Command> commands;
    Prompts prompts;
    /// Until the run has handed them over.
    QList<Attachment> attachments;
    /// As its file describes it, when the run has one.
    std::optional<ModelInfo> localModel;
    /// Their tools join the commands once the run has started them.
    QList<std::shared_ptr<mcp::Server>> mcpServers;
    /// Set in place of the strategy and commands, for the run of another program.
    std::shared_ptr<ProgramPlan> program;
};

} // namespace reins
