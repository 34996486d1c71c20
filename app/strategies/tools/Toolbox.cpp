#include "strategies/tools/Toolbox.h"

#include "agent/Arguments.h"
#include "util/Memo.h"
#include "util/OrderedJson.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace reins::tools {

constexpr qsizetype longestToolName = 64;

static QString withPlainLetters(QString name)
{
    static const QRegularExpression refused("[^A-Za-z0-9_-]");
    return name.replace(refused, "_");
}

static OrderedJson parameterSchema(const ArgumentSpec &argument, bool described)
{
    static const QHash<QString, QString> types{
        {"int", "integer"}, {"float", "number"}, {"list", "array"}, {"dict", "object"}};
    const QString type = typeName(argument.type);
    OrderedJson schema{{"type", types.value(type, type)}};
    if (argument.type == ArgumentSpec::Type::List)
        schema["items"] = OrderedJson::object();
    if (described && !argument.description.isEmpty())
        schema["description"] = argument.description;
    return schema;
}

static void takeInProperties(OrderedJson &properties, const OrderedJson &branch, bool isAlternative)
{
    for (const auto &property : memberOf(branch, "properties").items()) {
        OrderedJson &known = properties[property.key()];
        if (known.is_null())
            known = property.value();
        else if (known != property.value() && isAlternative)
            known = OrderedJson{{"anyOf", OrderedJson::array({known, property.value()})}};
    }
}

/// Servers want one plain object at the top, which names its properties even if it has none. This takes in
/// those of its alternatives, and requires what all of them require.
static void flattenTop(OrderedJson &schema)
{
    schema["type"] = "object";
    if (!memberOf(schema, "properties").is_object())
        schema["properties"] = OrderedJson::object();
    for (const std::string keyword : {"allOf", "oneOf", "anyOf"}) {
        const OrderedJson branches = memberOf(schema, keyword.c_str());
        std::map<OrderedJson, size_t> requiredBy;
        for (OrderedJson branch : branches) {
            if (const QString reference = textOfMember(branch, "$ref"); reference.startsWith("#/"))
                branch = memberOf(memberOf(schema, qPrintable(reference.section('/', 1, 1))),
                                  qPrintable(reference.section('/', 2)));
            takeInProperties(schema["properties"], branch, keyword != "allOf");
            for (const OrderedJson &name : memberOf(branch, "required"))
                ++requiredBy[name];
        }
        for (const auto &[name, count] : requiredBy) {
            OrderedJson required = memberOf(schema, "required");
            if ((keyword == "allOf" || count == branches.size())
                && (required.is_array() || required.is_null())
                && std::ranges::find(required, name) == required.end())
                schema["required"].push_back(name);
        }
    }
    for (const char *keyword : {"allOf", "oneOf", "anyOf", "enum", "not"})
        schema.erase(keyword);
}

static QByteArray parametersOf(const CommandSpec &command, bool described)
{

    if (OrderedJson own = parseOrderedJson(command.schema); own.is_object() && !own.empty()) {
        flattenTop(own);
        return compactJson(own);
    }
    OrderedJson schema{{"type", "object"}, {"properties", OrderedJson::object()}};
    for (const ArgumentSpec &argument : command.arguments) {
        schema["properties"][argument.name.toStdString()] = parameterSchema(argument, described);
        if (argument.required)
            schema["required"].push_back(argument.name);
    }
    return compactJson(schema);
}

static QStringList toolNamesOf(const QList<CommandSpec> &commands)
{
    QStringList names;
    for (const CommandSpec &command : commands) {
        QString name = withPlainLetters(command.name);
        const bool taken = name != command.name && (names.contains(name) || findCommand(commands, name));
        if (taken || name.size() > longestToolName) {
            const QByteArray mark =
                QCryptographicHash::hash(command.name.toUtf8(), QCryptographicHash::Sha256).toHex().left(8);
            name = name.left(longestToolName - mark.size() - 1) + '_' + QString::fromLatin1(mark);
        }
        names.append(name);
    }
    return names;
}

Toolbox::Toolbox(const QList<CommandSpec> &commands)
    : m_commands(commands)
{
    thread_local Memo<QList<CommandSpec>, QStringList> names;
    m_names = names.get(commands, [&commands] { return toolNamesOf(commands); });
}

QList<Tool> Toolbox::tools(const Effects &effects, const QList<CommandSpec> &listed, int room) const
{
    thread_local Memo<std::tuple<QList<CommandSpec>, QString, int>, QList<Tool>> memo;
    return memo.get({listed, effects.model().encoding, room}, [&] { return list(effects, listed, room); });
}

QList<Tool> Toolbox::list(const Effects &effects, const QList<CommandSpec> &listed, int room) const
{

    ChatRequest listing;
    for (const bool described : {true, false}) {
        listing.tools.clear();
        for (const CommandSpec &command : listed) {
            Tool tool{.name = spelling(command.name),
                      .description = described ? command.description : QString(),
                      .parameters = parametersOf(command, described)};
            tool.tokens =
                tool.countWith([&effects](const QString &text) { return effects.countTokens(text); });
            if (const QString name = Prompts::descriptionTemplate(command.name);
                effects.prompts().description(command.name))
                tool.origin = {name, effects.prompts().ownerOf(name)};
            listing.tools.append(tool);
        }
        if (listing.toolTokens() <= room)
            break;
    }
    return listing.tools;
}

const CommandSpec *Toolbox::find(const QString &name) const
{
    if (const qsizetype place = m_names.indexOf(name); place >= 0)
        return &m_commands.at(place);
    // OpenAI's models are shown their tools in this namespace, and sometimes name it.
    const QString prefix = "functions.";
    const CommandSpec *command = findCommand(m_commands, name);
    return !command && name.startsWith(prefix) ? find(name.sliced(prefix.size())) : command;
}

QString Toolbox::spelling(const QString &name) const
{
    if (const CommandSpec *command = find(name))
        return m_names.at(command - m_commands.constData());
    return name.isEmpty() ? QString("unnamed") : withPlainLetters(name).left(longestToolName);
}

} // namespace reins::tools
