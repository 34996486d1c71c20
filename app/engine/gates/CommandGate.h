#pragma once

#include "engine/gates/CommandApprover.h"
#include "engine/run/ProcessWatch.h"
#include "util/Memo.h"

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
    struct Approved
    {
        EffectKey effect;
        const Command &command;
        QJsonObject args;
        DecisionEvent decision;
        NamedFile file;
        std::optional<QFuture<StagedCommand>> staging;
    };

    [[nodiscard]] const Command *find(const QString &name, bool own) const;
    [[nodiscard]] Result<QJsonObject> checked(const EffectKey &effect, const Command *command,
                                              const CommandCall &call) const;
    void propose(const EffectKey &effect, const CommandCall &call, const Command *command, bool own);
    Task<CommandOutcome> perform(const Approved &approved, Effects &inner);
    CommandOutcome recordResult(const EffectKey &effect, const CommandResult &result, qint64 ms = 0);

    RunContext &m_run;
    Snapshots &m_snapshots;
    SecretGuard &m_secrets;
    ProcessWatch &m_processes;
    CommandApprover m_approver;
    QList<CommandSpec> m_specs;
    mutable Memo<std::pair<QList<CommandSpec>, ApprovalRules>, QList<CommandSpec>> m_offered;
};

} // namespace reins
