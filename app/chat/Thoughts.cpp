#include "chat/Thoughts.h"

#include "chat/LenientJson.h"
#include "util/Json.h"
#include "util/Tr.h"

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

QList<std::pair<QString, QString>> Thoughts::labelled() const
{
    QList<std::pair<QString, QString>> parts{{Tr::tr("Thought"), text},
                                             {Tr::tr("Reasoning"), reasoning},
                                             {Tr::tr("Plan"), plan},
                                             {Tr::tr("Criticism"), criticism},
                                             {Tr::tr("Says"), speak}};
    parts.removeIf([](const auto &part) { return part.second.isEmpty(); });
    return parts;
}

} // namespace reins
