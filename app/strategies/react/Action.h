#pragma once

#include "agent/Command.h"
#include "util/Result.h"

namespace reins::react {

/// The argument that a plain-text input fills, or null when the tool needs a JSON object or takes nothing.
const ArgumentSpec *plainArgument(const CommandSpec &tool);

/// True of `None`, `N/A` and the like, which name no tool.
bool namesNoTool(const QString &action);

/// The call that the values of `Action:` and `Action Input:` stand for. A tool that is plainly named but
/// unknown is left as written. A failure tells the model what to mend.
Result<CommandCall> readAction(const QString &action, const QString &input, const QList<CommandSpec> &tools);

QString listToolNames(const QList<CommandSpec> &tools);

} // namespace reins::react
