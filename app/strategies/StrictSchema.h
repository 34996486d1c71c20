#pragma once

#include "agent/Command.h"
#include "util/OrderedJson.h"

namespace reins {

/// OpenAI's strict mode requires every property, so there an optional one is given as null.
enum class OptionalArguments : quint8 { Nullable, MayBeLeftOut };

/// The properties are in the order in which a model is to write them. It requires all but those named as
/// optional, and allows no other.
OrderedJson strictObjectSchema(OrderedJson properties, const QStringList &optional = {});

/// The type is one name, such as "string", or a list of them.
OrderedJson schemaOfType(const QJsonValue &type);
/// A small model may go on thinking until its reply is cut off, so there the length is held too.
OrderedJson schemaOfThought(bool smallModel);
/// Allows this one text and no other.
OrderedJson schemaOfWord(const QString &word);

/// Allows a call of any command: an object of the `first` properties, its `name`, and its arguments under a
/// key. Null if one of them cannot be called under a strict schema.
OrderedJson callSchema(const QList<CommandSpec> &commands, const char *argumentsKey,
                       OptionalArguments optional, const OrderedJson &first = OrderedJson::object());

} // namespace reins
