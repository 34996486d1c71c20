#pragma once

#include "mcp/ServerConfig.h"
#include "mcp/ServerSecrets.h"
#include "workspace/Process.h"

#include <QUrl>

namespace reins::mcp {

using Headers = QMap<QByteArray, QByteArray>;

/// How to reach a server, with its variables filled in. It holds keys, so it stays in memory.
struct Launch
{
    static Result<Launch> of(const ServerConfig &server, const QString &workspace);

    ProcessRequest process;
    /// Empty for a program.
    QUrl url;
    Headers headers;
    ServerSecrets secrets;
};

} // namespace reins::mcp
