#include "agent/Arguments.h"

#include "util/Json.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace reins {

static QString plainSpelling(const QString &name)
{
    return name.trimmed().toLower().replace("\\_", "_");
}

/// What models call an argument by mistake.
static QStringList argumentAliases(const QString &name)
{
    static const QHash<QString, QStringList> aliases{
        {"filename", {"file", "path", "file_name", "file_path", "filepath"}},
        {"directory", {"dir", "folder", "path", "filename"}},
        {"text", {"content", "contents", "body"}},
        {"content", {"text", "message"}},
        {"command", {"cmd", "command_line"}},
        {"reason", {"answer", "result", "summary", "message", "text"}},
        {"question", {"prompt", "query", "message", "text"}},
        {"query", {"input", "q", "search_query"}},
        {"pattern", {"query", "regex"}},
        {"glob", {"include", "file_pattern"}},
        {"old", {"old_text", "old_string", "old_str"}},
        {"new", {"new_text", "new_string", "new_str"}},
        {"url", {"link"}},
        {"tweet_text", {"text", "tweet"}},
    };
    return aliases.value(name);
}

const CommandSpec *findCommand(const QList<CommandSpec> &commands, const QString &name)
{
    const QString wanted = plainSpelling(name);
    auto found = std::ranges::find_if(commands, [&wanted](const CommandSpec &command) {
        return command.name.compare(wanted, Qt::CaseInsensitive) == 0;
    });
    if (found == commands.end()) {
        found = std::ranges::find_if(commands, [&wanted](const CommandSpec &command) {
            return command.otherNames.contains(wanted, Qt::CaseInsensitive);
        });
    }
    return found == commands.end() ? nullptr : &*found;
}

/// A real name comes before an alias, since one argument's alias may be another's name.
static const ArgumentSpec *findArgument(const CommandSpec &command, const QString &key)
{
    const QString wanted = plainSpelling(key);
    const QList<ArgumentSpec> &arguments = command.arguments;
    auto found = std::ranges::find(arguments, key, &ArgumentSpec::name);
    if (found == arguments.end() && command.takesMore)
        return nullptr;
    if (found == arguments.end()) {
        found = std::ranges::find_if(arguments, [&wanted](const ArgumentSpec &argument) {
            return argument.name.compare(wanted, Qt::CaseInsensitive) == 0;
        });
    }
    if (found == arguments.end()) {
        found = std::ranges::find_if(arguments, [&wanted](const ArgumentSpec &argument) {
            return argumentAliases(argument.name).contains(wanted);
        });
    }
    return found == arguments.end() ? nullptr : &*found;
}

/// True of "<filename>" or "[insert the text here]", but not of real text such as "<html>" or "[1, 2]".
static bool isPlaceholder(const ArgumentSpec &argument, const QString &value)
{
    constexpr int longestPlaceholder = 80;
    static const QRegularExpression bracketed(R"(^(?|<([a-z_ -]+)>|\[([a-z_ -]+)\]|\{\{?([a-z_ -]+)\}\}?)$)");
    static const QRegularExpression angled("<[a-z_ -]+>");
    static const QRegularExpression request("^(insert|your|put|enter)[_ ].*here$");
    const auto opensBracket = [](QChar character) { return QStringView(u"<[{").contains(character); };
    if (value.size() > longestPlaceholder || std::ranges::none_of(value, opensBracket))
        return false;
    const QString text = value.trimmed().toLower();
    if (argument.type == ArgumentSpec::Type::Path && text.contains(angled))
        return true;
    const QString inner = bracketed.match(text).captured(1).trimmed().replace(' ', '_');
    return inner.split('_').contains(argument.name) || inner == argument.name
           || argumentAliases(argument.name).contains(inner) || inner.contains(request);
}

QString typeName(ArgumentSpec::Type type)
{
    switch (type) {
    case ArgumentSpec::Type::Integer:
        return "int";
    case ArgumentSpec::Type::Number:
        return "float";
    case ArgumentSpec::Type::Boolean:
        return "boolean";
    case ArgumentSpec::Type::List:
        return "list";
    case ArgumentSpec::Type::Object:
        return "dict";
    case ArgumentSpec::Type::Any:
        return "any";
    default:
        return "string";
    }
}

bool hasType(const QJsonValue &value, ArgumentSpec::Type type)
{
    switch (type) {
    case ArgumentSpec::Type::Integer:
        return value.isDouble() && value.toInteger(0) == value.toInteger(1);
    case ArgumentSpec::Type::Number:
        return value.isDouble();
    case ArgumentSpec::Type::Boolean:
        return value.isBool();
    case ArgumentSpec::Type::List:
        return value.isArray();
    case ArgumentSpec::Type::Object:
        return value.isObject();
    case ArgumentSpec::Type::Any:
        return true;
    default:
        return value.isString();
    }
}

/// Any such value may come as JSON in a string, which is all that a strict schema allows for a dict.
static Result<QJsonValue> typedArgument(const ArgumentSpec &argument, QJsonValue value)
{
    if (value.isString() && argument.type != ArgumentSpec::Type::Any) {
        const QString text =
            argument.type == ArgumentSpec::Type::Boolean ? value.toString().toLower() : value.toString();
        const QJsonArray parsed = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
        bool isInteger = false;
        if (const qint64 integer = text.toLongLong(&isInteger); isInteger)
            value = integer;
        else if (parsed.size() == 1)
            value = parsed.first();
    }
    if (hasType(value, argument.type))
        return value;
    static const QHash<QString, QString> wanted{{"int", "a whole number"},
                                                {"float", "a number"},
                                                {"boolean", "true or false"},
                                                {"list", "a JSON list, such as [1, \"two\"]"},
                                                {"dict", "a JSON object, such as {\"key\": 1}"}};
    return failure(QString("\"%1\" must be %2.").arg(argument.name, wanted.value(typeName(argument.type))));
}

static Result<QJsonValue> textArgument(const ArgumentSpec &argument, const QJsonValue &value)
{
    if (value.isArray() && argument.type == ArgumentSpec::Type::TextOrList) {
        QStringList lines;
        for (const QJsonValue item : value.toArray())
            lines.append(toDisplayText(item));
        return lines.join('\n');
    }
    // Other numbers are refused because their spelling is lost: 1.10 would become 1.1.
    if (value.isDouble() && value.toInteger(0) == value.toInteger(1))
        return QString::number(value.toInteger());
    if (!value.isString())
        return failure(QString("\"%1\" must be one string, in double quotes.").arg(argument.name));

    const QString text = value.toString();
    const auto isControl = [](QChar character) { return character.category() == QChar::Other_Control; };
    if (argument.type == ArgumentSpec::Type::Path && std::ranges::any_of(text, isControl)) {
        return failure(QString("\"%1\" has a control character, perhaps from a backslash. Use / in paths.")
                           .arg(argument.name));
    }
    return value;
}

static Result<QJsonObject> convertArguments(const CommandSpec &command, const QJsonObject &args,
                                            Placeholders placeholders)
{
    QJsonObject checked;
    for (auto given = args.begin(); given != args.end(); ++given) {
        if (given->isNull())
            continue;
        const ArgumentSpec *argument = findArgument(command, given.key());
        if (argument == nullptr && command.takesMore) {
            checked.insert(given.key(), *given);
            continue;
        }
        // Dropping it could lose part of a value that an unescaped quote split off.
        if (argument == nullptr)
            return failure(QString("There is no argument \"%1\".").arg(given.key().left(60)));
        const Result<QJsonValue> value = typeName(argument->type) == "string"
                                             ? textArgument(*argument, *given)
                                             : typedArgument(*argument, *given);
        if (!value)
            return failure(value.error());
        if (placeholders == Placeholders::Refused && isPlaceholder(*argument, given->toString()))
            return failure(QString("\"%1\" is the placeholder %2. Give the real value.")
                               .arg(argument->name, given->toString()));
        if (checked.contains(argument->name) && checked.value(argument->name) != *value)
            return failure(
                QString("\"%1\" is given under two names, with different values.").arg(argument->name));
        checked.insert(argument->name, *value);
    }
    for (const ArgumentSpec &argument : command.arguments) {
        if (argument.required && !checked.contains(argument.name))
            return failure(QString("The argument \"%1\" is missing.").arg(argument.name));
    }
    return checked;
}

Result<QJsonObject> checkArguments(const CommandSpec &command, const QJsonObject &args,
                                   Placeholders placeholders)
{
    Result<QJsonObject> checked = convertArguments(command, args, placeholders);
    if (checked)
        return checked;
    QStringList names;
    for (const ArgumentSpec &argument : command.arguments)
        names.append(argument.required ? argument.name : argument.name + " (optional)");
    return failure(
        QString("%1 %2 takes %3.")
            .arg(checked.error(), command.name, names.isEmpty() ? "no arguments" : names.join(", ")));
}

} // namespace reins
