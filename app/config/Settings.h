#pragma once

#include "core/RunOptions.h"

namespace reins {

/// The platform's folder for the journal and settings.
QString defaultDataFolder();

/// What a new run starts from: the saved settings, with OPENAI_BASE_URL and a search key's service on top.
RunOptions loadDefaults(const QString &dataFolder);
/// Keeps the server, models, limits, web options, host rules, Python and speech for the next run. Grants and
/// the rules for commands are for one run only.
void saveDefaults(const QString &dataFolder, const RunOptions &options);

Secrets secretsFromEnvironment();

} // namespace reins
