#include "core/Thoughts.h"

#include "core/Json.h"
#include "core/LenientJson.h"

namespace reins {

Thoughts Thoughts::fromPartialReply(const QString &reply)
{
    for (const QJsonObject &object : findPartialJson(withoutReasoning(reply))) {
        if (object.contains("thoughts"))
            return fromReplyObject(object);
    }
    return {};
}

Thoughts Thoughts::fromReplyObject(const QJsonObject &reply)
{
    const QJsonValue thoughts = reply["thoughts"];
    if (thoughts.isObject())
        return fromJson(thoughts.toObject());
    Thoughts beside = fromJson(reply);
    if (const QString text = toDisplayText(thoughts); !text.isEmpty())
        beside.text = text;
    return beside;
}

Thoughts Thoughts::fromJson(const QJsonObject &json)
{
    return {.text = toDisplayText(json.contains("text") ? json["text"] : json["thought"]),
            .reasoning = toDisplayText(json["reasoning"]),
            .plan = toDisplayText(json["plan"]),
            .criticism = toDisplayText(json["criticism"]),
            .speak = toDisplayText(json["speak"])};
}

QJsonObject Thoughts::toJson() const
{
    return {
        {"text", text}, {"reasoning", reasoning}, {"plan", plan}, {"criticism", criticism}, {"speak", speak}};
}

} // namespace reins
