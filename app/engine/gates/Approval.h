#pragma once

#include "agent/Command.h"
#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins {

/// Whether the mode or a rule lets a command run without asking.
bool allowedByRules(const ApprovalRules &rules, const QString &command, CommandClass commandClass);

/// The rules with each command under its real name. Fails on a name that means none.
Result<ApprovalRules> resolveRules(ApprovalRules rules, const QList<CommandSpec> &commands);

QString listNames(const QList<CommandSpec> &commands);

} // namespace reins
