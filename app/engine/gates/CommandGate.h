#pragma once

#include "engine/gates/Snapshots.h"
#include "engine/run/ProcessWatch.h"
#include "util/Memo.h"
#include "workspace/GitGuard.h"

#include <QSet>

namespace reins {

/// The gate for commands: proposed, perhaps held and edited, the intent synced, performed between two
/// snapshots, the result journaled.
class CommandGate
{
public:
    CommandGate(RunContext &run, Snapshots &snapshots, SecretGuard &secrets, ProcessWatch &processes);

    /// Call this when the plan has gained commands, with none under way.
    void rereadCommands() { m_specs = m_run.plan.specs(); }
    /// The commands that are not denied.
    [[nodiscard]] QList<CommandSpec> offered() const;

    /// `own` marks a call that no model chose. The command makes its effects through `inner`.
    Task<CommandOutcome> pass(EffectKey effect, CommandCall call, bool own, Effects &inner);

private:
    [[nodiscard]] const Command *find(const QString &name, bool own) const;
    [[nodiscard]] Result<QJsonObject> checked(const EffectKey &effect, const Command *command,
                                              const CommandCall &call) const;
    [[nodiscard]] Result<QJsonObject> checkedArguments(const EffectKey &effect, const Command &command,
                                                       const QJsonObject &args) const;
    void propose(const EffectKey &effect, const CommandCall &call, const Command *command, bool own);
    bool letThrough(const HeldCommand &held);
    Task<DecisionEvent> decide(EffectKey effect, const Command &command, QJsonObject args);
    /// Takes the snapshot before an approved command. If that shows a risk that no rule covers, it asks after
    /// all.
    Task<DecisionEvent> prepare(EffectKey effect, const Command &command, DecisionEvent decision);
    [[nodiscard]] QString riskOf(const Command &command, const QJsonObject &args);
    Task<DecisionEvent> askUser(Hold hold, const Command &command, QString reason);
    void widenRules(const HeldCommand &held, const decision::RunCommand &run);
    Task<CommandOutcome> perform(EffectKey effect, const Command &command, DecisionEvent decision,
                                 Effects &inner);
    Task<CommandResult> runWhileSyncing(EffectKey effect, const Command &command, QJsonObject args,
                                        DecisionEvent approval, Effects &inner);
    CommandOutcome recordResult(const EffectKey &effect, const CommandResult &result, qint64 ms = 0);

    RunContext &m_run;
    Snapshots &m_snapshots;
    SecretGuard &m_secrets;
    ProcessWatch &m_processes;
    GitHooks m_hooks;
    QList<CommandSpec> m_specs;
    mutable Memo<std::pair<QList<CommandSpec>, ApprovalRules>, QList<CommandSpec>> m_offered;
    int m_approvalsLeft = 0;
    /// Effects that were held until a rule came to cover them.
    QSet<EffectKey> m_released;
};

} // namespace reins
