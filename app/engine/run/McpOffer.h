#pragma once

#include "engine/gates/SecretGuard.h"

namespace reins {

/// For a new run: fails if a rule names a tool of a server that it does not have. Whether a server has that
/// tool is known only once it has started.
Result<> checkMcpRules(const RunPlan &plan);

/// Starts the run's MCP servers side by side, journals their tools and adds them to its commands. A server
/// that fails gives a warning, and keeps the tools that it had earlier in the run.
Task<> offerMcpTools(RunContext &run, SecretGuard &secrets);

} // namespace reins
