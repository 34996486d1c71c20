#pragma once

#include "mcp/Tool.h"

namespace reins {

/// A tool as strategies know commands, but for its name. What its schema says beyond an argument's type, such
/// as the choices or the shape of a list's items, goes into that argument's description.
CommandSpec specOfTool(const mcp::Tool &tool);

/// Checked arguments as the tool's schema wants them: with null where that is required, and with JSON that
/// came in a string parsed where no string will do.
QJsonObject argumentsForTool(const mcp::Tool &tool, QJsonObject args);

} // namespace reins
