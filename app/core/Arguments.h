#pragma once

#include "core/Command.h"
#include "core/Result.h"

namespace reins {

/// The command that a name means, whatever its letter case, or one of its other names; else null.
const CommandSpec *findCommand(const QList<CommandSpec> &commands, const QString &name);

/// The arguments under their real names and types. A failure tells the model what to send instead.
/// Arguments that are already right come back unchanged.
Result<QJsonObject> checkArguments(const CommandSpec &command, const QJsonObject &args);

} // namespace reins
