#include "util/OrderedJson.h"

#include "util/JsonShape.h"

#include <deque>
#include <numeric>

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

QByteArray compactJson(const OrderedJson &object, const QMap<std::string, WrittenJson> &written)
{
    // A request's history is long, so the text's length is found first, and each piece is copied once.
    std::deque<QByteArray> fresh;
    std::vector<QByteArrayView> pieces{"{"};
    for (const auto &[key, value] : object.get_ref<const OrderedJson::object_t &>()) {
        if (pieces.size() > 1)
            pieces.emplace_back(",");
        pieces.emplace_back(fresh.emplace_back(compactJson(key) + ':'));
        const auto given = written.find(key);
        if (given == written.end()) {
            pieces.emplace_back(fresh.emplace_back(compactJson(value)));
        } else if (const auto *items = std::get_if<QByteArrayList>(&*given)) {
            pieces.emplace_back("[");
            for (const QByteArray &item : *items)
                pieces.insert(pieces.end(), {&item == items->constData() ? "" : ",", item});
            pieces.emplace_back("]");
        } else {
            pieces.emplace_back(std::get<QByteArray>(*given));
        }
    }
    pieces.emplace_back("}");
    QByteArray text(std::transform_reduce(pieces.begin(), pieces.end(), qsizetype{0}, std::plus(),
                                          std::mem_fn(&QByteArrayView::size)),
                    Qt::Uninitialized);
    for (char *end = text.data(); const QByteArrayView piece : pieces)
        end = std::copy_n(piece.data(), piece.size(), end);
    return text;
}

} // namespace reins
