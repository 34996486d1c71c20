#pragma once

#include "core/RunOptions.h"

namespace reins {

/// The platform's folder for the journal and settings.
QString defaultDataFolder();

/// What a new run starts from: the saved server, model and limits, with OPENAI_BASE_URL on top.
RunOptions loadDefaults(const QString &dataFolder);
/// Keeps the server, model and limits for the next run. Grants and approvals are for one run only.
void saveDefaults(const QString &dataFolder, const RunOptions &options);

Secrets secretsFromEnvironment();

} // namespace reins
