#pragma once

#include "agent/Command.h"
#include "events/Hold.h"
#include "workspace/Workspace.h"

#include <QUrl>

namespace reins {

/// Where a web command is headed; empty for any other.
QUrl addressOf(const QJsonObject &args);

/// A call as rules and the user judge it, with any further access that its arguments ask for.
HeldCommand heldCall(const Command &command, const QJsonObject &args, bool rulesApply);

/// The arguments as the command takes them, or for the model why it cannot run with them.
Result<QJsonObject> checkedArguments(const Workspace &workspace, const EffectKey &effect,
                                     const Command &command, const QJsonObject &args);

} // namespace reins
