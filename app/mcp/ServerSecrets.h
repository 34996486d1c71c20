#pragma once

#include "mcp/ServerConfig.h"
#include "secrets/Hiding.h"

#include <nlohmann/json_fwd.hpp>

namespace reins::mcp {

/// Takes the keys that a server was given out of what it says.
class ServerSecrets
{
public:
    /// Passes over a value that is a plain setting, since hiding "UTC" or a path would garble results.
    void add(const QString &name, const QString &value);
    /// Those in a command line or an address, such as --api-key X, ?token=X and //user:X@host.
    void addKeysIn(const QString &text);
    [[nodiscard]] QString hide(const QString &text) const { return m_redactor.text(text); }
    [[nodiscard]] QJsonObject hide(const QJsonObject &json) const { return m_redactor.object(json); }
    [[nodiscard]] nlohmann::ordered_json hideInSchema(const nlohmann::ordered_json &schema) const;

private:
    Redactor m_redactor = redactorOf({});
};

/// Puts a ${VARIABLE} in place of each key that is written out in `env` or `headers`. Gives the variables, by
/// the name of the entry.
QMap<QString, QString> replaceKeysWithVariables(ServerConfig &server);

} // namespace reins::mcp
