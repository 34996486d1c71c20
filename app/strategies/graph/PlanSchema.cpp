#include "strategies/StrictSchema.h"
#include "strategies/graph/Planner.h"
#include "util/Json.h"

namespace reins::graph {

/// Any argument may be a string, since it may be a reference.
static std::optional<QByteArray> nodeArgumentSchema(const ArgumentSpec &argument)
{
    using enum ArgumentSpec::Type;
    if (argument.type == List || argument.type == Object || argument.type == Any)
        return std::nullopt;
    QJsonArray types{"string"};
    if (argument.type == Integer || argument.type == Number)
        types.append(argument.type == Integer ? QString("integer") : QString("number"));
    if (argument.type == Boolean)
        types.append("boolean");
    if (!argument.required)
        types.append("null");
    return schemaOfType(types.size() == 1 ? types.at(0) : QJsonValue(types));
}

QByteArray planSchema(const QList<CommandSpec> &commands)
{
    const QByteArray id = schemaOfType("integer");
    const QByteArray condition =
        strictObjectSchema({{"node", id},
                            {"field", schemaOfType("string")},
                            {"equals", schemaOfType(QJsonArray{"boolean", "number", "string"})}});
    const QByteArray when = anyOfSchemas({schemaOfType("null"), condition});
    const QByteArray after = OrderedJson().add("type", "array").addText("items", id).text();

    QByteArrayList nodes;
    for (const CommandSpec &command : commands) {
        if (command.takesMore && command.arguments.isEmpty())
            return {};
        SchemaProperties arguments;
        for (const ArgumentSpec &argument : command.arguments) {
            const std::optional<QByteArray> schema = nodeArgumentSchema(argument);
            if (!schema)
                return {};
            arguments.append({argument.name, *schema});
        }
        nodes.append(strictObjectSchema({{"id", id},
                                         {"command", schemaOfWord(command.name)},
                                         {"args", strictObjectSchema(arguments)},
                                         {"when", when},
                                         {"after", after}}));
    }
    return strictObjectSchema({{"nodes", OrderedJson()
                                             .add("type", "array")
                                             .addText("items", anyOfSchemas(nodes))
                                             .add("minItems", 1)
                                             .text()}});
}

} // namespace reins::graph
