#pragma once

#include "cli/Console.h"
#include "engine/gates/SecretGuard.h"
#include "engine/rewind/Rewind.h"
#include "util/Async.h"

namespace reins::cli {

/// A line, or a `file` event.
void printPathChange(const Console &console, const QString &kind, const PathChange &change,
                     const QString &warning, const std::optional<QString> &diff);
Task<std::optional<QString>> diffTextOf(Engine &engine, QString run, PathChange change,
                                        const Result<Redactor> &secrets);

} // namespace reins::cli
