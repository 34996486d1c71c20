#include "commands/McpSchema.h"

#include "util/Json.h"
#include "util/OrderedJson.h"

#include <QJsonDocument>

namespace reins {

namespace {

QString clipped(const QString &text, qsizetype length)
{
    const QString line = text.simplified();
    return line.size() <= length ? line : QString(line.left(length - 1) + "…");
}

/// Reads one part of a JSON schema. References may form cycles, so it stops after a fixed amount of work.
class SchemaReader
{
public:
    explicit SchemaReader(QJsonObject root)
        : m_root(std::move(root))
    {
    }

    /// The names of the JSON types that it allows; "any" where it does not say.
    QStringList types(const QJsonValue &schema)
    {
        QStringList names;
        for (const QJsonValue &choice : choices(schema))
            names += typesOfChoice(choice);
        names.removeDuplicates();
        return names;
    }

    /// Such as `[{name: string, size?: "small"|"large"}]`.
    QString shape(const QJsonValue &schema, int depth = 0)
    {
        constexpr int deepest = 4;
        if (depth > deepest)
            return "…";
        QStringList shapes;
        for (const QJsonValue &choice : choices(schema))
            shapes += shapesOfChoice(choice, depth + 1);
        shapes.removeAll("null");
        return shapes.join('|');
    }

private:
    QList<QJsonValue> choices(const QJsonValue &schema)
    {
        if (--m_work < 0)
            return {QJsonObject()};
        if (const QString reference = schema["$ref"].toString(); reference.startsWith('#')) {
            QJsonValue target = m_root;
            for (const QString &key : reference.split('/').mid(1))
                target = target.toObject().value(key);
            return choices(target);
        }
        if (schema["allOf"].toArray().size() == 1)
            return choices(schema["allOf"][0]);
        QList<QJsonValue> all;
        for (const QJsonValue choice : schema["anyOf"].toArray(schema["oneOf"].toArray()))
            all += choices(choice);
        return all.isEmpty() || !schema["type"].isUndefined() ? QList<QJsonValue>{schema} : all;
    }

    static QJsonArray valuesOf(const QJsonValue &choice)
    {
        QJsonArray values = choice["enum"].toArray();
        if (!choice["const"].isUndefined())
            values.append(choice["const"]);
        return values;
    }

    static QStringList typesOfChoice(const QJsonValue &choice)
    {
        if (choice["type"].isString())
            return {choice["type"].toString()};
        const QStringList names = toStringList(choice["type"]);
        return names.isEmpty() ? QStringList{"any"} : names;
    }

    QStringList shapesOfChoice(const QJsonValue &choice, int depth)
    {
        QStringList shapes;
        for (const QJsonValue value : valuesOf(choice))
            shapes.append(QString::fromUtf8(toJsonText(value)));
        if (!shapes.isEmpty())
            return shapes;
        if (choice["items"].isObject())
            return {'[' + shape(choice["items"], depth) + ']'};
        const QStringList required = toStringList(choice["required"]);
        for (const QString &key : choice["properties"].toObject().keys()) {
            shapes.append(key + (required.contains(key) ? QString(": ") : QString("?: "))
                          + shape(choice["properties"][key], depth));
        }
        return shapes.isEmpty() ? typesOfChoice(choice) : QStringList{'{' + shapes.join(", ") + '}'};
    }

    QJsonObject m_root;
    int m_work = 200;
};

ArgumentSpec::Type fieldTypeOf(QStringList types)
{
    using enum ArgumentSpec::Type;
    static const QHash<QString, ArgumentSpec::Type> known{{"string", Text},   {"integer", Integer},
                                                          {"number", Number}, {"boolean", Boolean},
                                                          {"array", List},    {"object", Object}};
    types.removeAll("null");
    if (types.contains("number"))
        types.removeAll("integer");
    return types.size() == 1 ? known.value(types.first(), Any) : Any;
}

QString meaningOf(const QJsonValue &property, const QString &shape)
{
    constexpr int longestPart = 500;
    QStringList parts{clipped(property["description"].toString(), longestPart)};
    if (std::ranges::any_of(shape, [](QChar character) { return !character.isLetter(); }))
        parts.append("As " + clipped(shape, longestPart) + '.');
    if (const QJsonValue usual = property["default"]; !usual.isUndefined() && !usual.isNull())
        parts.append("Default: " + clipped(QString::fromUtf8(toJsonText(usual)), longestPart) + '.');
    return parts.join(' ').trimmed();
}

QList<ArgumentSpec> fieldsOfSchema(const QByteArray &text)
{
    const QJsonObject root = QJsonDocument::fromJson(text).object();
    const QStringList required = toStringList(root["required"]);
    QList<ArgumentSpec> fields;
    const OrderedJson ordered = parseOrderedJson(text);
    const OrderedJson &properties = memberOf(ordered, "properties");
    for (auto member = properties.begin(); properties.is_object() && member != properties.end(); ++member) {
        const QString name = QString::fromStdString(member.key());
        const QJsonValue property = root["properties"][name];
        const QStringList types = SchemaReader(root).types(property);
        fields.append({.name = name,
                       .type = fieldTypeOf(types),
                       .required = required.contains(name) && !types.contains("null"),
                       .description = meaningOf(property, SchemaReader(root).shape(property))});
    }
    return fields;
}

bool takesUnlistedKeys(const QJsonObject &root)
{
    const QJsonValue more = root["additionalProperties"];
    return more.toBool() || more.isObject()
           || std::ranges::any_of(QStringList{"patternProperties", "anyOf", "oneOf", "allOf", "$ref"},
                                  [&root](const QString &key) { return root.contains(key); });
}

} // namespace

CommandSpec specOfTool(const mcp::Tool &tool)
{
    constexpr int longestDescription = 20'000;
    CommandSpec spec{.description = clipped(tool.description, longestDescription),
                     .arguments = fieldsOfSchema(tool.inputSchema),
                     .generates = fieldsOfSchema(tool.outputSchema),
                     .readsWorkspace = true,
                     .schema = tool.inputSchema,
                     .takesMore = takesUnlistedKeys(QJsonDocument::fromJson(tool.inputSchema).object())};
    if (!tool.serverInstructions.isEmpty())
        spec.instructions = "From the server " + tool.server + ":\n" + tool.serverInstructions;
    spec.generates.removeIf([](const ArgumentSpec &field) { return field.name == "output"; });
    return spec;
}

QJsonObject argumentsForTool(const mcp::Tool &tool, QJsonObject args)
{
    const QJsonObject root = QJsonDocument::fromJson(tool.inputSchema).object();
    const QStringList required = toStringList(root["required"]);
    for (const QString &name : root["properties"].toObject().keys()) {
        const QStringList types = SchemaReader(root).types(root["properties"][name]);
        const QJsonValue given = args.value(name);
        if (given.isUndefined() && required.contains(name)) {
            args.insert(name, QJsonValue::Null);
        } else if (given.isString() && !types.contains("string") && !types.contains("any")) {
            const QJsonArray parsed = QJsonDocument::fromJson('[' + given.toString().toUtf8() + ']').array();
            args.insert(name, parsed.size() == 1 ? parsed.first() : given);
        }
    }
    return args;
}

} // namespace reins
