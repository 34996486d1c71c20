#pragma once

#include "mcp/ServerConfig.h"

namespace reins::mcp {

using ServerConfigs = QList<ServerConfig>;

/// Reads `mcpServers` JSON, or the same under `servers` or with no wrapper. Comments and trailing commas may
/// stand in it. A failure never quotes the text, which may hold keys.
Result<ServerConfigs> parseServers(const QString &text);
Result<ServerConfigs> readServerFile(const QString &path);

/// The servers that every run has, from mcp.json in the data folder.
Result<ServerConfigs> loadSavedServers(const QString &dataFolder);
Result<> saveServers(const QString &dataFolder, const ServerConfigs &servers);

/// The place of the server whose commands would have the same names, or -1.
qsizetype indexOfNamesake(const ServerConfigs &servers, const ServerConfig &server);

/// As it is saved from someone's file: it runs where it did, and its tools are external.
ServerConfig asImported(ServerConfig server);

} // namespace reins::mcp
