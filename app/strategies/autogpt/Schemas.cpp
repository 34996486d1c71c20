#include "core/Json.h"
#include "strategies/StrictSchema.h"
#include "strategies/autogpt/Replies.h"

namespace reins::autogpt {

static QByteArray commandBranchSchema(const CommandSpec &command)
{
    SchemaProperties arguments;
    for (const ArgumentSpec &argument : command.arguments) {
        const QJsonValue type = argument.type == ArgumentSpec::Type::Integer ? "integer" : "string";
        arguments.append({argument.name, schemaOfType(argument.required ? type : QJsonArray{type, "null"})});
    }
    const QByteArray name = OrderedJson().add("type", "string").add("enum", QJsonArray{command.name}).text();
    return strictObjectSchema({{"name", name}, {"args", strictObjectSchema(arguments)}});
}

QByteArray proposalSchema(const QList<CommandSpec> &commands)
{
    const QByteArray text = schemaOfType("string");
    const QByteArray thoughts = strictObjectSchema(
        {{"text", text}, {"reasoning", text}, {"plan", text}, {"criticism", text}, {"speak", text}});
    QByteArrayList branches;
    for (const CommandSpec &command : commands)
        branches.append(commandBranchSchema(command));
    const QByteArray command = OrderedJson().addText("anyOf", '[' + branches.join(',') + ']').text();
    return strictObjectSchema({{"thoughts", thoughts}, {"command", command}});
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
