#pragma once

#include "options/RunOptions.h"
#include "util/Async.h"

namespace reins {

/// Each key among the secrets by its name. A model key is named by its server's origin, and any other by its
/// environment variable.
QMap<QString, QString *> namedKeysIn(Secrets &secrets, const QString &baseUrl);

/// The environment variable that holds a key for the run's server. Empty if none that is set is meant for it.
QString keyVariableFor(const RunOptions &options);
/// The environment's keys, with a model key only if it is meant for the run's server.
Secrets environmentSecretsFor(const RunOptions &options);

struct FoundSecrets
{
    Secrets secrets;
    /// Why a key that the user may count on is missing.
    QStringList warnings;
};

/// The environment's keys, and the keychain's where the run needs one that the environment lacks.
Task<FoundSecrets> findSecrets(QString dataFolder, RunOptions options);

} // namespace reins
