#pragma once

#include "engine/gates/Snapshots.h"
#include "workspace/GitGuard.h"
#include "workspace/NamedFile.h"

#include <QSet>

namespace reins {

/// Decides whether a command may run: by the rules where they cover it, and otherwise by asking the user.
class CommandApprover
{
public:
    CommandApprover(RunContext &run, Snapshots &snapshots, SecretGuard &secrets);

    Task<DecisionEvent> decide(EffectKey effect, const Command &command, QJsonObject args);
    /// The snapshot before a command may show a risk that no rule covers.
    [[nodiscard]] bool needsUserAfterAll(const Command &command, const NamedFile &file,
                                         const DecisionEvent &approval);
    Task<DecisionEvent> askAfterAll(const EffectKey &effect, const Command &command, const QJsonObject &args);

private:
    bool letThrough(const HeldCommand &held);
    [[nodiscard]] QString riskOf(const Command &command, const NamedFile &file);
    Task<CommandPreview> previewOf(const Command &command, QJsonObject args);
    Task<DecisionEvent> askUser(Hold hold, const Command &command, QString reason);
    void widenRules(const HeldCommand &held, const decision::RunCommand &run);

    RunContext &m_run;
    Snapshots &m_snapshots;
    SecretGuard &m_secrets;
    GitHooks m_hooks;
    int m_approvalsLeft = 0;
    /// Effects that were held until a rule came to cover them.
    QSet<EffectKey> m_released;
};

} // namespace reins
