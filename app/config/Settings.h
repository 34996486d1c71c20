#pragma once

#include "options/RunOptions.h"

namespace reins {

/// The platform's folder for the journal and settings.
QString defaultDataFolder();

/// What a new run starts from: the saved settings, with OPENAI_BASE_URL and a search key's service on top.
RunOptions loadDefaults(const QString &dataFolder);
/// Keeps the options that may travel there, and the price. Grants and the rules for commands are for one run
/// only.
void saveDefaults(const QString &dataFolder, const RunOptions &options);

/// Whatever server they are for. Keys.h gives those of one run.
Secrets secretsFromEnvironment();

/// The names, and never the values, of the keys that are in the keychain.
QStringList storedKeyNames(const QString &dataFolder);
void setKeyStored(const QString &dataFolder, const QString &name, bool stored);

} // namespace reins
