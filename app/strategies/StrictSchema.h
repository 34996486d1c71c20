#pragma once

#include "agent/Command.h"

#include <QByteArrayList>
#include <QJsonValue>
#include <QList>

namespace reins {

/// Names with their schemas, in the order in which a model is to write them.
using SchemaProperties = QList<std::pair<QString, QByteArray>>;

/// OpenAI's strict mode requires every property, so there an optional one is given as null.
enum class OptionalArguments : quint8 { Nullable, MayBeLeftOut };

/// It requires every property but those named as optional, and allows no other.
QByteArray strictObjectSchema(const SchemaProperties &properties, const QStringList &optional = {});

/// The type is one name, such as "string", or a list of them.
QByteArray schemaOfType(const QJsonValue &type);
/// A small model may go on thinking until its reply is cut off, so there the length is held too.
QByteArray schemaOfThought(bool smallModel);
/// Allows this one text and no other.
QByteArray schemaOfWord(const QString &word);
QByteArray anyOfSchemas(const QByteArrayList &schemas);

/// For each command, an object of the `first` properties, its `name`, and its arguments under a key. Empty if
/// one of them cannot be called under a strict schema.
QByteArrayList callSchemas(const QList<CommandSpec> &commands, const QString &argumentsKey,
                           OptionalArguments optional, const SchemaProperties &first = {});

} // namespace reins
