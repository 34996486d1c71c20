#include "prompts/LastingEdit.h"

namespace reins {

QJsonObject LastingEdit::toJson() const
{
    return {
        {"kind", nameOf(kind)}, {"name", name}, {"purpose", purpose}, {"before", before}, {"after", after}};
}

LastingEdit LastingEdit::fromJson(const QJsonObject &json)
{
    return {.kind = enumNamed<Kind>(json["kind"].toString()).value_or(Kind::Section),
            .name = json["name"].toString(),
            .purpose = json["purpose"].toString(),
            .before = json["before"].toString(),
            .after = json["after"].toString()};
}

} // namespace reins
