#pragma once

#include "strategies/code/Work.h"

namespace reins::code {

/// Lets the model call MCP tools, which a program in the sandbox cannot reach, and saves each result where
/// the program can read it. Without such tools it does nothing.
Task<> gather(Effects &effects, Work &work);

} // namespace reins::code
