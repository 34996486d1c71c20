#include "strategies/StrictSchema.h"

#include "core/Json.h"

namespace reins {

QByteArray strictObjectSchema(const SchemaProperties &properties)
{
    OrderedJson members;
    QJsonArray names;
    for (const auto &[name, schema] : properties) {
        members.addText(name, schema);
        names.append(name);
    }
    return OrderedJson()
        .add("type", "object")
        .addText("properties", members.text())
        .add("required", names)
        .add("additionalProperties", false)
        .text();
}

QByteArray schemaOfType(const QJsonValue &type)
{
    return OrderedJson().add("type", type).text();
}

QByteArray schemaOfWord(const QString &word)
{
    return OrderedJson().add("type", "string").add("enum", QJsonArray{word}).text();
}

QByteArray anyOfSchemas(const QByteArrayList &schemas)
{
    return OrderedJson().addText("anyOf", '[' + schemas.join(',') + ']').text();
}

} // namespace reins
