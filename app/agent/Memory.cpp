#include "agent/Memory.h"

namespace reins {

QJsonObject Memory::toJson() const
{
    QJsonObject json{{"kind", nameOf(kind)}, {"text", text}, {"step", step}};
    if (kind == Kind::Page) {
        json["title"] = title;
        json["url"] = url;
    }
    return json;
}

Memory Memory::fromJson(const QJsonObject &json)
{
    return {.kind = enumNamed<Kind>(json["kind"].toString()).value_or(Kind::Note),
            .text = json["text"].toString(),
            .title = json["title"].toString(),
            .url = json["url"].toString(),
            .step = json["step"].toInt()};
}

QString Memory::forModel() const
{
    if (kind == Kind::Note)
        return "[your note] " + text.trimmed();
    const QString source = kind == Kind::Page ? "page " + url : "step " + QString::number(step);
    return '[' + source + "] " + text.trimmed();
}

} // namespace reins
