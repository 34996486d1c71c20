#include "strategies/StrictSchema.h"

#include "agent/Arguments.h"
#include "util/Json.h"

namespace reins {

QByteArray strictObjectSchema(const SchemaProperties &properties, const QStringList &optional)
{
    OrderedJson members;
    QJsonArray names;
    for (const auto &[name, schema] : properties) {
        members.addText(name, schema);
        if (!optional.contains(name))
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

QByteArray schemaOfThought(bool smallModel)
{
    constexpr int longest = 400;
    return smallModel ? OrderedJson().add("type", "string").add("maxLength", longest).text()
                      : schemaOfType("string");
}

QByteArray schemaOfWord(const QString &word)
{
    return OrderedJson().add("type", "string").add("enum", QJsonArray{word}).text();
}

QByteArray anyOfSchemas(const QByteArrayList &schemas)
{
    return OrderedJson().addText("anyOf", '[' + schemas.join(',') + ']').text();
}

/// Strict mode has no object with free keys and no list of anything, so those come as JSON in a string.
static QByteArray schemaOfArgument(const ArgumentSpec &argument)
{
    if (argument.type == ArgumentSpec::Type::Any)
        return schemaOfType(QJsonArray{"string", "number", "boolean", "null"});
    static const QHash<QString, QString> types{
        {"int", "integer"}, {"float", "number"}, {"boolean", "boolean"}};
    const QJsonValue type = types.value(typeName(argument.type), "string");
    QByteArray schema = schemaOfType(argument.required ? type : QJsonArray{type, "null"});
    if (argument.type != ArgumentSpec::Type::List)
        return schema;
    const QByteArray flatList =
        OrderedJson()
            .add("type", "array")
            .addText("items", schemaOfType(QJsonArray{"string", "number", "boolean", "null"}))
            .text();
    return anyOfSchemas({flatList, schema});
}

QByteArrayList callSchemas(const QList<CommandSpec> &commands, const QString &argumentsKey,
                           OptionalArguments optional, const SchemaProperties &first)
{
    QByteArrayList schemas;
    for (const CommandSpec &command : commands) {
        if (command.takesMore && command.arguments.isEmpty())
            return {};
        SchemaProperties arguments;
        QStringList mayBeLeftOut;
        for (const ArgumentSpec &argument : command.arguments) {
            arguments.append({argument.name, schemaOfArgument(argument)});
            if (!argument.required && optional == OptionalArguments::MayBeLeftOut)
                mayBeLeftOut.append(argument.name);
        }
        schemas.append(strictObjectSchema(
            first
            + SchemaProperties{{"name", schemaOfWord(command.name)},
                               {argumentsKey, strictObjectSchema(arguments, mayBeLeftOut)}}));
    }
    return schemas;
}

} // namespace reins
