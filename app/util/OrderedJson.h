#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>

#include <nlohmann/json.hpp>

#include <variant>

namespace reins {

/// JSON whose keys keep their order, which QJsonObject's do not. A model fills in a schema in order, so this
/// is what makes it think before it acts. The header is slow to compile, so use QJsonObject where order is no
/// matter.
using OrderedJson = nlohmann::ordered_json;

/// Finding a key takes a pass over its object, so parseOrderedJson() takes none with more keys than this.
inline constexpr int mostOrderedKeys = 2000;

/// Null for text that is not JSON, or that is too deep or has too large an object.
OrderedJson parseOrderedJson(const QByteArray &text);
OrderedJson toOrderedJson(const QJsonValue &value);
/// Null if there is no such member.
const OrderedJson &memberOf(const OrderedJson &object, const char *key);
/// Null unless the member is a string.
QString textOfMember(const OrderedJson &object, const char *key);

QByteArray compactJson(const OrderedJson &json);
/// JSON that is text already: one value, or the items of a list.
using WrittenJson = std::variant<QByteArray, QByteArrayList>;
/// The same for an object, but each member that is named in `written` gets that as its value. This spares
/// writing a long value again.
QByteArray compactJson(const OrderedJson &object, const QMap<std::string, WrittenJson> &written);

} // namespace reins

/// Lets Qt's strings and JSON values stand in an OrderedJson.
template <typename T>
    requires std::same_as<T, QString> || std::same_as<T, QJsonValue> || std::same_as<T, QJsonObject>
             || std::same_as<T, QJsonArray>
struct nlohmann::adl_serializer<T>
{
    // NOLINTNEXTLINE(readability-identifier-naming): the library calls it by this name.
    static void to_json(reins::OrderedJson &json, const T &value) { json = reins::toOrderedJson(value); }
};

/// Bytes would otherwise become a list of numbers, unnoticed.
template <>
struct nlohmann::adl_serializer<QByteArray>
{
};
