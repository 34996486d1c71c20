#include "strategies/StrictSchema.h"
#include "strategies/graph/Planner.h"

namespace reins::graph {

/// Any argument may be a string, since it may be a reference. Null for one that strict mode cannot describe.
static OrderedJson nodeArgumentSchema(const ArgumentSpec &argument)
{
    using enum ArgumentSpec::Type;
    if (argument.type == List || argument.type == Object || argument.type == Any)
        return nullptr;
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
    const OrderedJson id = schemaOfType("integer");
    const OrderedJson condition =
        strictObjectSchema({{"node", id},
                            {"field", schemaOfType("string")},
                            {"equals", schemaOfType(QJsonArray{"boolean", "number", "string"})}});
    const OrderedJson when{{"anyOf", OrderedJson::array({schemaOfType("null"), condition})}};
    const OrderedJson after{{"type", "array"}, {"items", id}};

    OrderedJson nodes = OrderedJson::array();
    for (const CommandSpec &command : commands) {
        if (command.takesMore && command.arguments.isEmpty())
            return {};
        OrderedJson arguments = OrderedJson::object();
        for (const ArgumentSpec &argument : command.arguments) {
            OrderedJson schema = nodeArgumentSchema(argument);
            if (schema.is_null())
                return {};
            arguments[argument.name.toStdString()] = std::move(schema);
        }
        // OpenAI refuses alternatives that begin alike.
        nodes.push_back(strictObjectSchema({{"command", schemaOfWord(command.name)},
                                            {"id", id},
                                            {"args", strictObjectSchema(arguments)},
                                            {"when", when},
                                            {"after", after}}));
    }
    const OrderedJson list{{"type", "array"}, {"items", OrderedJson{{"anyOf", nodes}}}, {"minItems", 1}};
    return compactJson(strictObjectSchema({{"nodes", list}}));
}

} // namespace reins::graph
