#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

class QCommandLineParser;

namespace reins {

/// The options that `reins` and `reins-cli` share, --data-dir among them.
void addRunArguments(QCommandLineParser &parser);

/// Only --data-dir, for a subcommand that starts no run.
void addDataFolderArgument(QCommandLineParser &parser);
QString dataFolderOf(const QCommandLineParser &parser);

/// Puts the keys of any --env-file into the environment. Call it first, before any thread starts.
Result<> exportEnvFile(const QCommandLineParser &parser);

/// The given options with Auto-GPT's files on top, and the command line on top of that.
Result<RunOptions> applyRunArguments(const QCommandLineParser &parser, RunOptions options);

} // namespace reins
