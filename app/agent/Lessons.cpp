#include "agent/Lessons.h"

#include "util/Json.h"

namespace reins {

QJsonObject Lessons::toJson() const
{
    return {{"goal", goal},
            {"prompt", prompt},
            {"constraints", QJsonArray::fromStringList(constraints)},
            {"tips", QJsonArray::fromStringList(tips)}};
}

Lessons Lessons::fromJson(const QJsonObject &json)
{
    return {json["goal"].toString(), json["prompt"].toString(), toStringList(json["constraints"]),
            toStringList(json["tips"])};
}

} // namespace reins
