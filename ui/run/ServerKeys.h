#pragma once

#include "config/Settings.h"

#include <QHash>

namespace reins {

/// The keys that the user gave, in memory only: one for each model server, and those for search and for X.
/// Where none was given, the environment's serves.
class ServerKeys
{
public:
    [[nodiscard]] Secrets secretsFor(const RunOptions &options) const
    {
        Secrets secrets = m_latest.value_or(secretsFromEnvironment());
        secrets.modelKey = m_modelKeys.value(options.baseUrl, secretsFromEnvironment().modelKey);
        return secrets;
    }

    void remember(const RunOptions &options, const Secrets &secrets)
    {
        m_modelKeys[options.baseUrl] = secrets.modelKey;
        m_latest = secrets;
    }

private:
    QHash<QString, QString> m_modelKeys;
    std::optional<Secrets> m_latest;
};

} // namespace reins
