#pragma once

#include "agent/Command.h"
#include "util/Result.h"

namespace reins {

/// The command that a name means, whatever its letter case, or one of its other names; else null.
const CommandSpec *findCommand(const QList<CommandSpec> &commands, const QString &name);

/// A value such as "<filename>" is a mistake from a model, but may be real where it comes from data.
enum class Placeholders : quint8 { Refused, Allowed };

/// The arguments under their real names and types. A failure tells the model what to send instead.
/// Arguments that are already right come back unchanged.
Result<QJsonObject> checkArguments(const CommandSpec &command, const QJsonObject &args,
                                   Placeholders placeholders = Placeholders::Refused);

/// As a commands file spells it: string, int, float, boolean, list or dict; or else any.
QString typeName(ArgumentSpec::Type type);
bool hasType(const QJsonValue &value, ArgumentSpec::Type type);

} // namespace reins
