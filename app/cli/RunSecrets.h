#pragma once

#include "cli/Subcommand.h"
#include "config/Keys.h"
#include "engine/Engine.h"

namespace reins::cli {

/// The run's keys, with a line on standard error for each that is missing.
inline Task<Secrets> secretsFor(const Invocation &invocation, RunOptions options)
{
    FoundSecrets found = co_await findSecrets(invocation.engine.dataFolder(), options);
    for (const QString &warning : std::as_const(found.warnings))
        Console::complain(warning);
    co_return std::move(found.secrets);
}

} // namespace reins::cli
