#pragma once

#include <QByteArrayList>
#include <QJsonValue>
#include <QList>

namespace reins {

/// Names with their schemas, in the order in which a model is to write them.
using SchemaProperties = QList<std::pair<QString, QByteArray>>;

/// A strict schema requires every property and allows no other.
QByteArray strictObjectSchema(const SchemaProperties &properties);

/// The type is one name, such as "string", or a list of them.
QByteArray schemaOfType(const QJsonValue &type);
/// Allows this one text and no other.
QByteArray schemaOfWord(const QString &word);
QByteArray anyOfSchemas(const QByteArrayList &schemas);

} // namespace reins
