#include "strategies/graph/PlanCheck.h"

#include "agent/Arguments.h"
#include "strategies/graph/Edges.h"
#include "strategies/graph/References.h"
#include "util/Json.h"

#include <algorithm>

namespace reins::graph {

namespace {

using FieldType = ArgumentSpec::Type;
/// What each node generates, by its id. Nothing is known of a node whose command is unknown.
using FieldsByNode = QHash<int, std::optional<QList<ArgumentSpec>>>;

bool isUnset(const QJsonValue &value)
{
    return value.isNull() || value.isUndefined();
}

std::optional<int> readNodeId(const QJsonValue &value)
{
    constexpr int highest = 999'999;
    bool isNumber = true;
    const int id = value.isString() ? value.toString().toInt(&isNumber) : value.toInt(-1);
    return isNumber && id >= 0 && id <= highest ? std::optional(id) : std::nullopt;
}

FieldType typeOfValue(const QJsonValue &value)
{
    if (value.isBool())
        return FieldType::Boolean;
    if (value.isDouble())
        return value.toInteger(0) == value.toInteger(1) ? FieldType::Integer : FieldType::Number;
    if (value.isArray())
        return FieldType::List;
    return value.isObject() ? FieldType::Object : FieldType::Text;
}

/// Text may hold a number, which is known only when the node runs.
bool fitsArgument(FieldType given, FieldType wanted)
{
    using enum ArgumentSpec::Type;
    const bool takesScalars =
        wanted == Text || wanted == Path || wanted == TextOrList || wanted == Integer || wanted == Number;
    return given == wanted || given == Any || wanted == Any
           || (takesScalars && (given == Text || given == Integer))
           || (given == List && wanted == TextOrList);
}

Result<ArgumentSpec> findField(const FieldsByNode &fields, int node, const QString &name)
{
    if (!fields.contains(node))
        return failure(QString("There is no node %1.").arg(node));
    const QList<ArgumentSpec> generated = fields.value(node).value_or(QList<ArgumentSpec>());
    QStringList names;
    for (const ArgumentSpec &field : generated) {
        if (field.name == name)
            return field;
        names.append(field.name);
    }
    if (names.isEmpty())
        return failure(QString("It depends on node %1, whose command is unknown.").arg(node));
    return failure(QString("Node %1 does not generate \"%2\". It generates: %3.")
                       .arg(QString::number(node), name.left(60), names.join(", ")));
}

Result<> checkReferences(const QJsonValue &value, const ArgumentSpec &argument, const FieldsByNode &fields)
{
    const Result<QList<Reference>> references = referencesIn(value);
    if (!references)
        return failure(references.error());
    const QString text = value.toString();
    for (const Reference &reference : *references) {
        const Result<ArgumentSpec> field = findField(fields, reference.node, reference.field);
        if (!field)
            return failure(field.error());
        const bool hasParts = field->type == FieldType::List || field->type == FieldType::Object;
        const QString type = typeWord(field->type);
        if (!reference.path.isEmpty() && !hasParts && field->type != FieldType::Any)
            return failure(QString("%1 picks a part of %2, which has none.").arg(reference.spelling, type));
        if (hasParts && text.mid(reference.position + reference.spelling.size(), 1) == "[")
            return failure(QString("An index goes inside the reference, as in __&%1.%2[0]__.")
                               .arg(QString::number(reference.node), reference.field));
        if (reference.spelling == text && reference.path.isEmpty()
            && !fitsArgument(field->type, argument.type)) {
            return failure(
                QString("\"%1\" takes the type %2, but %3 has the type %4. Inside a longer string, "
                        "any reference becomes text.")
                    .arg(argument.name, typeWord(argument.type), reference.spelling, type));
        }
    }
    return {};
}

/// The arguments as written, under their real names.
Result<QJsonObject> withRealNames(CommandSpec command, const QJsonObject &args)
{
    for (ArgumentSpec &argument : command.arguments)
        argument = {.name = argument.name, .required = false};
    QJsonObject named;
    for (auto given = args.begin(); given != args.end(); ++given) {
        if (given->isNull())
            continue;
        const Result<QJsonObject> probe = checkArguments(command, {{given.key(), QString()}});
        const QString name = probe ? probe->keys().value(0) : given.key();
        if (named.contains(name))
            return failure(QString("\"%1\" is given under two names.").arg(name));
        named.insert(name, *given);
    }
    return named;
}

Result<QJsonObject> readNodeArguments(CommandSpec command, const QJsonValue &args, const FieldsByNode &fields)
{
    if (!args.isObject() && !isUnset(args))
        return failure("\"args\" must be an object that maps each argument's name to its value.");
    Result<QJsonObject> named = withRealNames(command, args.toObject());
    if (!named)
        return named;
    for (const QString &name : command.takesMore ? named->keys() : QStringList()) {
        if (std::ranges::count(command.arguments, name, &ArgumentSpec::name) == 0)
            command.arguments.append({.name = name, .type = FieldType::Any});
    }
    QJsonObject known = *named;
    for (ArgumentSpec &argument : command.arguments) {
        const QJsonValue value = named->value(argument.name);
        if (const Result<> sound = checkReferences(value, argument, fields); !sound)
            return failure(sound.error());
        // Its type has been checked, and its value will be when it has one.
        if (wholeReference(value)) {
            argument.type = FieldType::Text;
            known[argument.name] = QString();
        }
    }
    const Result<QJsonObject> checked = checkArguments(command, known);
    return checked ? named : checked;
}

Result<Condition> readCondition(const QJsonValue &when, const FieldsByNode &fields)
{
    const std::optional<int> node = readNodeId(when["node"]);
    if (!node || !when["field"].isString() || isUnset(when["equals"]) || when.toObject().size() != 3)
        return failure(R"("when" must be like {"node": 2, "field": "result", "equals": true}.)");
    const Result<ArgumentSpec> field = findField(fields, *node, when["field"].toString());
    if (!field)
        return failure(field.error());
    const FieldType given = typeOfValue(when["equals"]);
    if (given != field->type && field->type != FieldType::Any
        && (given != FieldType::Integer || field->type != FieldType::Number)) {
        return failure(QString("\"when\" can never hold: \"%1\" has the type %2, and \"equals\" the type %3.")
                           .arg(field->name, typeWord(field->type), typeWord(given)));
    }
    return Condition{*node, field->name, when["equals"]};
}

Result<QList<int>> readAfter(const QJsonValue &after, const FieldsByNode &fields)
{
    QList<int> ids;
    for (const QJsonValue item : after.isArray() || isUnset(after) ? after.toArray() : QJsonArray{after}) {
        const std::optional<int> id = readNodeId(item);
        if (!id)
            return failure("\"after\" must be a list of ids, such as [1, 2].");
        if (!fields.contains(*id))
            return failure(QString("There is no node %1.").arg(*id));
        if (!ids.contains(*id))
            ids.append(*id);
    }
    return ids;
}

Result<Node> readNode(int id, const QJsonObject &json, const QList<CommandSpec> &commands,
                      const FieldsByNode &fields)
{
    static const QStringList keys{"id", "command", "args", "when", "after"};
    for (const QString &key : json.keys()) {
        if (!keys.contains(key))
            return failure(QString("A node has no \"%1\", only: %2.").arg(key.left(60), keys.join(", ")));
    }
    const CommandSpec *command = findCommand(commands, json["command"].toString());
    if (!command)
        return failure(QString("There is no command \"%1\".").arg(toDisplayText(json["command"]).left(60)));
    const Result<QJsonObject> args = readNodeArguments(*command, json["args"], fields);
    if (!args)
        return failure(args.error());
    const Result<QList<int>> after = readAfter(json["after"], fields);
    if (!after)
        return failure(after.error());
    Node node{.id = id, .call = {command->name, *args}, .after = *after};
    if (!isUnset(json["when"])) {
        const Result<Condition> when = readCondition(json["when"], fields);
        if (!when)
            return failure(when.error());
        node.when = *when;
    }
    return node;
}

/// Also checks the ids, since nothing else can be said of a plan until they are sound.
Result<FieldsByNode> fieldsOf(const QJsonArray &nodes, const QList<CommandSpec> &commands,
                              const NodeData &finished)
{
    FieldsByNode fields;
    for (const auto &[id, data] : finished.asKeyValueRange()) {
        QList<ArgumentSpec> generated;
        for (auto field = data.begin(); field != data.end(); ++field)
            generated.append({field.key(), typeOfValue(*field)});
        fields.insert(id, generated);
    }
    for (const QJsonValue node : nodes) {
        const std::optional<int> id = readNodeId(node["id"]);
        if (!id)
            return failure("Each node must be an object whose \"id\" is a whole number from 0 to 999999.");
        if (finished.contains(*id))
            return failure(QString("Node %1 has finished, so its id is taken. Number new nodes from %2.")
                               .arg(*id)
                               .arg(finished.lastKey() + 1));
        if (fields.contains(*id))
            return failure(QString("Two nodes have the id %1.").arg(*id));
        const CommandSpec *command = findCommand(commands, node["command"].toString());
        fields.insert(*id, command ? std::optional(command->generates + QList<ArgumentSpec>{{"output"}})
                                   : std::nullopt);
    }
    return fields;
}

} // namespace

QString typeWord(ArgumentSpec::Type type)
{
    constexpr std::array names{"text",    "text", "integer", "text", "number",
                               "boolean", "list", "object",  "any"};
    return QString::fromLatin1(names.at(std::to_underlying(type)));
}

Result<Plan> checkPlan(const QJsonObject &written, const QList<CommandSpec> &commands,
                       const NodeData &finished)
{
    constexpr int mostFaults = 8;
    const QJsonArray nodes = written["nodes"].toArray();
    if (nodes.isEmpty())
        return failure("The plan needs \"nodes\", a list of at least one node.");
    if (nodes.size() > mostNodes)
        return failure(
            QString("The plan has %1 nodes, and the limit is %2.").arg(nodes.size()).arg(mostNodes));
    const Result<FieldsByNode> fields = fieldsOf(nodes, commands, finished);
    if (!fields)
        return failure(fields.error());

    Plan plan;
    QStringList faults;
    for (const QJsonValue json : nodes) {
        const int id = readNodeId(json["id"]).value_or(0);
        if (const Result<Node> node = readNode(id, json.toObject(), commands, *fields))
            plan.nodes.append(*node);
        else if (faults.size() < mostFaults)
            faults.append(QString("Node %1: %2").arg(QString::number(id), node.error()));
    }
    if (!faults.isEmpty())
        return failure(faults.join('\n'));
    plan.edges = edgesOf(plan.nodes, commands);
    if (const Result<> acyclic = checkForCycles(plan.edges); !acyclic)
        return failure(acyclic.error());
    return plan;
}

} // namespace reins::graph
