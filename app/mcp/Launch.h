#pragma once

#include "mcp/ServerConfig.h"
#include "workspace/Process.h"

#include <QUrl>

namespace reins::mcp {

using Headers = QMap<QByteArray, QByteArray>;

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

/// How to reach a server, with its variables filled in. It holds keys, so it stays in memory.
struct Launch
{
    static Result<Launch> of(const ServerConfig &server, const QString &workspace);

    ProcessRequest process;
    /// Empty for a program.
    QUrl url;
    Headers headers;
    Redactor redactor;
};

/// The variables and headers that look like keys, and are written out instead of as ${VARIABLE}.
QStringList keysWrittenOut(const ServerConfig &server);

} // namespace reins::mcp
