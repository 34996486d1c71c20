#pragma once

#include "mcp/ServerConfig.h"

namespace reins::mcp {

/// Takes the keys that a server was given out of what it says.
class Redactor
{
public:
    /// Passes over a value that is a plain setting, since hiding "UTC" or a path would garble results.
    void add(const QString &name, const QString &value, bool fromEnvironment);
    /// Those in a command line or an address, such as --api-key X, ?token=X and //user:X@host.
    void addKeysIn(const QString &text);
    [[nodiscard]] QString hide(QString text) const;
    [[nodiscard]] QByteArray hideInJson(const QByteArray &json) const;

private:
    /// Values and their names, the longest value first, since one may be part of another.
    QList<std::pair<QString, QString>> m_hidden;
};

/// Puts a ${VARIABLE} in place of each key that is written out in `env` or `headers`. Gives the variables, by
/// the name of the entry.
QMap<QString, QString> replaceKeysWithVariables(ServerConfig &server);

} // namespace reins::mcp
