#include "core/Arguments.h"
#include "core/Json.h"
#include "strategies/StrictSchema.h"
#include "strategies/autogpt/Replies.h"

namespace reins::autogpt {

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

static QByteArray commandBranchSchema(const CommandSpec &command)
{
    SchemaProperties arguments;
    for (const ArgumentSpec &argument : command.arguments)
        arguments.append({argument.name, schemaOfArgument(argument)});
    return strictObjectSchema(
        {{"name", schemaOfWord(command.name)}, {"args", strictObjectSchema(arguments)}});
}

QByteArray proposalSchema(const QList<CommandSpec> &commands)
{
    const QByteArray text = schemaOfType("string");
    const QByteArray thoughts = strictObjectSchema(
        {{"text", text}, {"reasoning", text}, {"plan", text}, {"criticism", text}, {"speak", text}});
    QByteArrayList branches;
    for (const CommandSpec &command : commands) {
        // Under a strict schema, such a command could be given nothing.
        if (command.takesMore && command.arguments.isEmpty())
            return {};
        branches.append(commandBranchSchema(command));
    }
    return strictObjectSchema({{"thoughts", thoughts}, {"command", anyOfSchemas(branches)}});
}

QByteArray agentDraftSchema()
{
    const QByteArray text = schemaOfType("string");
    const QByteArray goals = OrderedJson()
                                 .add("type", "array")
                                 .addText("items", text)
                                 .add("minItems", 1)
                                 .add("maxItems", mostDraftGoals)
                                 .text();
    return strictObjectSchema({{"name", text}, {"role", text}, {"goals", goals}});
}

} // namespace reins::autogpt
