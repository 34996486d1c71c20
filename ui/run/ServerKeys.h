#pragma once

#include "config/Settings.h"

#include <QHash>

namespace reins {

/// The key that the user gave for each model server, in memory only. Any other server gets the environment's.
class ServerKeys
{
public:
    [[nodiscard]] Secrets secretsFor(const RunOptions &options) const
    {
        return m_keys.value(options.baseUrl, secretsFromEnvironment());
    }

    void remember(const RunOptions &options, const Secrets &secrets) { m_keys[options.baseUrl] = secrets; }

private:
    QHash<QString, Secrets> m_keys;
};

} // namespace reins
