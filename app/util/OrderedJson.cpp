#include "util/OrderedJson.h"

#include "util/JsonShape.h"
#include "util/JsonWriter.h"

namespace reins {

OrderedJson parseOrderedJson(const QByteArray &text)
{
    constexpr int deepest = 128;
    if (text.isEmpty())
        return nullptr;
    if (const JsonShape shape = JsonShape::of(text);
        shape.depth > deepest || shape.mostKeys > mostOrderedKeys)
        return nullptr;
    OrderedJson json = OrderedJson::parse(text.cbegin(), text.cend(), nullptr, false);
    return json.is_discarded() ? OrderedJson() : std::move(json);
}

OrderedJson toOrderedJson(const QJsonValue &value)
{
    if (value.isString())
        return value.toString().toStdString();
    if (value.isBool())
        return value.toBool();
    if (value.isDouble()) {
        const bool whole = static_cast<double>(value.toInteger()) == value.toDouble();
        return whole ? OrderedJson(value.toInteger()) : OrderedJson(value.toDouble());
    }
    if (value.isArray()) {
        OrderedJson::array_t items;
        for (const QJsonValue item : value.toArray())
            items.push_back(toOrderedJson(item));
        return items;
    }
    if (!value.isObject())
        return nullptr;
    // The keys differ already, so none is looked up.
    const QJsonObject object = value.toObject();
    OrderedJson::object_t members;
    members.reserve(object.size());
    for (auto member = object.begin(); member != object.end(); ++member)
        members.emplace_back(member.key().toStdString(), toOrderedJson(*member));
    return members;
}

const OrderedJson &memberOf(const OrderedJson &object, const char *key)
{
    static const OrderedJson none;
    const auto member = object.find(key);
    return member == object.end() ? none : *member;
}

QString textOfMember(const OrderedJson &object, const char *key)
{
    const auto *text = memberOf(object, key).get_ptr<const std::string *>();
    return text ? QString::fromStdString(*text) : QString();
}

QByteArray compactJson(const OrderedJson &json)
{
    return QByteArray::fromStdString(json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
}

static qsizetype lengthOf(const WrittenJson &json)
{
    const auto *items = std::get_if<QByteArrayList>(&json);
    if (!items)
        return std::get<QByteArray>(json).size();
    qsizetype length = 2;
    for (const QByteArray &item : *items)
        length += item.size() + 1;
    return length;
}

static void appendWritten(QByteArray &text, const WrittenJson &json)
{
    const auto *items = std::get_if<QByteArrayList>(&json);
    if (!items) {
        text += std::get<QByteArray>(json);
        return;
    }
    text += '[';
    for (const QByteArray &item : *items)
        text.append(&item == items->constData() ? "" : ",").append(item);
    text += ']';
}

QByteArray compactJson(const OrderedJson &object, const QMap<std::string, WrittenJson> &written)
{
    // A request's history is long, and is copied once.
    constexpr qsizetype roomForTheRest = 1024;
    qsizetype length = roomForTheRest;
    for (const WrittenJson &value : written)
        length += lengthOf(value);
    QByteArray text;
    text.reserve(length);
    text += '{';
    for (const auto &[key, value] : object.get_ref<const OrderedJson::object_t &>()) {
        if (text.size() > 1)
            text += ',';
        std::string quoted;
        appendJsonString(quoted, QString::fromStdString(key));
        text.append(quoted).append(':');
        appendWritten(text, written.contains(key) ? written.value(key) : compactJson(value));
    }
    text += '}';
    return text;
}

} // namespace reins
