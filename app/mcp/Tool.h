#pragma once

#include "agent/Command.h"

#include <QMap>

namespace reins::mcp {

/// A server's tool, with all that it takes to offer it. This is what the journal keeps.
struct Tool
{
    [[nodiscard]] QJsonObject toJson() const;
    static Tool fromJson(const QJsonObject &json);

    /// The arguments that its schema wants repeated in HTTP headers, by the name of each header.
    [[nodiscard]] QMap<QString, QString> mirroredArguments(const QJsonObject &args) const;

    QString server;
    /// As the server spells it.
    QString name;
    QString description;
    /// JSON text, in the server's order.
    QByteArray inputSchema;
    QByteArray outputSchema;
    CommandClass commandClass = CommandClass::External;
    /// Only the first of a server's tools has them.
    QString serverInstructions;
};

/// A `tools/call` result as a command's. Its structured content is the data. It blocks while it reads
/// pictures.
CommandResult readToolResult(const QJsonObject &result, const std::stop_token &stop);

} // namespace reins::mcp
