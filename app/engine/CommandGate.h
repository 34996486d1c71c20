#pragma once

#include "engine/Snapshots.h"

#include <QSet>

namespace reins {

/// The gate for commands: proposed, perhaps held and edited, the intent synced, performed between two
/// snapshots, the result journaled.
class CommandGate
{
public:
    CommandGate(RunContext &run, Snapshots &snapshots);

    /// Call this when the plan has gained commands, with none under way.
    void rereadCommands() { m_specs = m_run.plan.specs(); }
    /// The commands that are not denied.
    [[nodiscard]] QList<CommandSpec> offered() const;

    /// `own` marks a call that no model chose. The command makes its effects through `inner`.
    Task<CommandOutcome> pass(QString effect, CommandCall call, bool own, Effects &inner);

private:
    [[nodiscard]] const Command *find(const QString &name, bool own) const;
    [[nodiscard]] Result<QJsonObject> checked(const QString &effect, const Command *command,
                                              const CommandCall &call) const;
    void propose(const QString &effect, const CommandCall &call, const Command *command, bool own);
    bool letThrough(const Hold &hold);
    Task<QJsonObject> decide(QString effect, const Command &command, QJsonObject args);
    Task<QJsonObject> askUser(Hold hold, const Command &command, QString reason);
    void widenRules(const Hold &hold, const Decision &decision);
    Task<CommandOutcome> perform(QString effect, const Command &command, QJsonObject decision,
                                 Effects &inner);
    CommandOutcome recordResult(const QString &effect, const CommandResult &result, qint64 ms = 0);

    RunContext &m_run;
    Snapshots &m_snapshots;
    QList<CommandSpec> m_specs;
    int m_approvalsLeft = 0;
    /// Effects that were held until a rule came to cover them.
    QSet<QString> m_released;
};

} // namespace reins
