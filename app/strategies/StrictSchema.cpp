#include "strategies/StrictSchema.h"

#include "agent/Arguments.h"

namespace reins {

OrderedJson strictObjectSchema(OrderedJson properties, const QStringList &optional)
{
    OrderedJson required = OrderedJson::array();
    for (auto property = properties.begin(); property != properties.end(); ++property) {
        if (!optional.contains(QString::fromStdString(property.key())))
            required.push_back(property.key());
    }
    return {{"type", "object"},
            {"properties", std::move(properties)},
            {"required", std::move(required)},
            {"additionalProperties", false}};
}

OrderedJson schemaOfType(const QJsonValue &type)
{
    return {{"type", type}};
}

OrderedJson schemaOfThought(bool smallModel)
{
    constexpr int longest = 400;
    return smallModel ? OrderedJson{{"type", "string"}, {"maxLength", longest}} : schemaOfType("string");
}

OrderedJson schemaOfWord(const QString &word)
{
    return {{"type", "string"}, {"enum", QJsonArray{word}}};
}

/// Strict mode has no object with free keys and no list of anything, so those come as JSON in a string.
static OrderedJson schemaOfArgument(const ArgumentSpec &argument)
{
    const QJsonArray flat{"string", "number", "boolean", "null"};
    if (argument.type == ArgumentSpec::Type::Any)
        return schemaOfType(flat);
    static const QHash<QString, QString> types{
        {"int", "integer"}, {"float", "number"}, {"boolean", "boolean"}};
    const QJsonValue type = types.value(typeName(argument.type), "string");
    OrderedJson schema = schemaOfType(argument.required ? type : QJsonArray{type, "null"});
    if (argument.type != ArgumentSpec::Type::List)
        return schema;
    const OrderedJson flatList{{"type", "array"}, {"items", schemaOfType(flat)}};
    return {{"anyOf", OrderedJson::array({flatList, schema})}};
}

OrderedJson callSchema(const QList<CommandSpec> &commands, const char *argumentsKey,
                       OptionalArguments optional, const OrderedJson &first)
{
    OrderedJson calls = OrderedJson::array();
    for (const CommandSpec &command : commands) {
        if (command.takesMore && command.arguments.isEmpty())
            return nullptr;
        OrderedJson arguments = OrderedJson::object();
        QStringList mayBeLeftOut;
        for (const ArgumentSpec &argument : command.arguments) {
            arguments[argument.name.toStdString()] = schemaOfArgument(argument);
            if (!argument.required && optional == OptionalArguments::MayBeLeftOut)
                mayBeLeftOut.append(argument.name);
        }
        OrderedJson call = first;
        call["name"] = schemaOfWord(command.name);
        call[argumentsKey] = strictObjectSchema(std::move(arguments), mayBeLeftOut);
        calls.push_back(strictObjectSchema(std::move(call)));
    }
    return calls.empty() ? OrderedJson() : OrderedJson{{"anyOf", std::move(calls)}};
}

} // namespace reins
