#include "commands/custom/CommandFile.h"

#include "agent/Arguments.h"
#include "util/Json.h"
#include "util/JsonInput.h"
#include "util/JsonParser.h"
#include "util/Tr.h"
#include "workspace/TextFile.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace reins {

namespace {

/// Reads one file. A path is the keys that lead to a value, the command's name first.
class CommandFileReader
{
public:
    CommandFileReader(QString file, QString text)
        : m_file(std::move(file))
        , m_text(std::move(text))
    {
    }

    [[nodiscard]] Result<QList<CustomCommand>> read() const;

private:
    [[nodiscard]] Result<QJsonObject> parse() const;
    [[nodiscard]] Result<CustomCommand> readCommand(const QString &name, const QJsonValue &value) const;
    [[nodiscard]] Result<QList<ArgumentSpec>> readFields(const QStringList &path,
                                                         const QJsonValue &value) const;
    [[nodiscard]] Result<ArgumentSpec> readField(const QStringList &path, const QJsonValue &value) const;
    [[nodiscard]] Result<> checkEntry(const QStringList &path, const QJsonValue &value,
                                      const QStringList &keys) const;
    [[nodiscard]] qsizetype positionOf(const QStringList &path) const;
    [[nodiscard]] qsizetype lineAt(qsizetype position) const
    {
        return QStringView(m_text).left(position).count('\n') + 1;
    }
    [[nodiscard]] std::unexpected<QString> mistakeAt(qsizetype position, const QString &problem) const;
    [[nodiscard]] std::unexpected<QString> mistake(const QStringList &path, const QString &problem) const;

    QString m_file;
    QString m_text;
};

Result<QList<CustomCommand>> CommandFileReader::read() const
{
    constexpr qsizetype mostCommands = 200;
    const Result<QJsonObject> all = parse();
    if (!all)
        return failure(all.error());
    if (all->size() > mostCommands)
        return mistakeAt(0, Tr::tr("A file may declare at most %1 commands.").arg(mostCommands));
    QList<CustomCommand> commands;
    for (auto entry = all->begin(); entry != all->end(); ++entry) {
        const Result<CustomCommand> command = readCommand(entry.key(), *entry);
        if (!command)
            return failure(command.error());
        commands.append(*command);
    }
    return commands;
}

Result<QJsonObject> CommandFileReader::parse() const
{
    static const QRegularExpression visible(R"(\S)");
    const qsizetype start = m_text.indexOf(visible);
    if (start < 0 || m_text[start] != '{')
        return mistakeAt(
            std::max<qsizetype>(start, 0),
            Tr::tr("The file must be one JSON object that maps each command's name to its definition."));
    JsonParser parser(m_text);
    QJsonObject all = parser.parseObjectAt(start);
    QString problem = mistakeInTypedObject(parser, m_text);
    if (problem.isEmpty())
        return all;
    const qsizetype place = std::max(parser.position(), m_text.indexOf(visible, parser.position()));
    if (parser.fault() == JsonParser::Fault::Syntax)
        problem += ' '
                   + Tr::tr("Comments are not allowed either. It stops at: %1")
                         .arg(m_text.mid(place, 40).section('\n', 0, 0));
    return mistakeAt(parser.fault() == JsonParser::Fault::None ? place : parser.position(), problem);
}

Result<CustomCommand> CommandFileReader::readCommand(const QString &name, const QJsonValue &value) const
{
    for (const QString &grant : QStringList{"network", "secrets"}) {
        if (value.toObject().contains(grant))
            return mistake({name, grant},
                           Tr::tr("A file cannot grant itself anything. Grant it on the Commands page."));
    }
    if (const Result<> entry =
            checkEntry({name}, value, {"description", "arguments", "generates_data", "run"});
        !entry)
        return failure(entry.error());
    const QString description = value["description"].toString().simplified();
    if (description.isEmpty())
        return mistake({name, "description"}, Tr::tr("Say here what the command does, for the model."));
    const QStringList run = toStringList(value["run"]);
    if (run.value(0).isEmpty() || QJsonArray::fromStringList(run) != value["run"].toArray())
        return mistake(
            {name, "run"},
            Tr::tr(
                R"(Give the program and its arguments as a list of strings, such as ["python3", "main.py"].)"));
    const Result<QList<ArgumentSpec>> arguments = readFields({name, "arguments"}, value["arguments"]);
    const Result<QList<ArgumentSpec>> generates =
        readFields({name, "generates_data"}, value["generates_data"]);
    if (!arguments || !generates)
        return failure(arguments ? generates.error() : arguments.error());
    return CustomCommand{.spec = {.name = name,
                                  .description = description,
                                  .arguments = *arguments,
                                  .generates = *generates,
                                  .readsWorkspace = true},
                         .run = run,
                         .file = m_file,
                         .line = lineAt(positionOf({name}))};
}

Result<QList<ArgumentSpec>> CommandFileReader::readFields(const QStringList &path,
                                                          const QJsonValue &value) const
{
    constexpr qsizetype mostFields = 100;
    const QJsonObject all = value.toObject();
    if ((!value.isObject() && !value.isUndefined()) || all.size() > mostFields)
        return mistake(
            path, Tr::tr("This must be an object that maps up to %1 names to a description and a type each.")
                      .arg(mostFields));
    QList<ArgumentSpec> fields;
    QStringList names;
    for (auto entry = all.begin(); entry != all.end(); ++entry) {
        const QStringList inner = path + QStringList{entry.key()};
        if (names.contains(entry.key(), Qt::CaseInsensitive))
            return mistake(inner, Tr::tr("Another name differs from this one only in letter case."));
        const Result<ArgumentSpec> field = readField(inner, *entry);
        if (!field)
            return failure(field.error());
        names.append(entry.key());
        fields.append(*field);
    }
    return fields;
}

Result<ArgumentSpec> CommandFileReader::readField(const QStringList &path, const QJsonValue &value) const
{
    using Type = ArgumentSpec::Type;
    if (const Result<> entry = checkEntry(path, value, {"description", "type", "required"}); !entry)
        return failure(entry.error());
    if (!value["required"].isBool() && !value["required"].isUndefined())
        return mistake(path + QStringList{"required"}, Tr::tr("This must be true or false."));
    QStringList names;
    for (const Type type :
         {Type::Text, Type::Integer, Type::Number, Type::Boolean, Type::List, Type::Object}) {
        if (value["type"].toString().toLower() == typeName(type))
            return ArgumentSpec{path.last(), type, value["required"].toBool(true),
                                value["description"].toString().simplified()};
        names.append(typeName(type));
    }
    return mistake(path + QStringList{"type"}, Tr::tr("The type must be one of: %1.").arg(names.join(", ")));
}

Result<> CommandFileReader::checkEntry(const QStringList &path, const QJsonValue &value,
                                       const QStringList &keys) const
{
    if (!isCommandName(path.last()))
        return mistake(path, Tr::tr("A name is a letter and then up to 63 letters, digits or underscores."));
    if (!value.isObject())
        return mistake(path, Tr::tr("This must be an object, with the keys %1.").arg(keys.join(", ")));
    for (const QString &key : value.toObject().keys()) {
        if (!keys.contains(key))
            return mistake(path + QStringList{key},
                           Tr::tr("There is no such key. The keys are %1.").arg(keys.join(", ")));
    }
    return {};
}

/// Where the last key of the path that is there at all stands.
qsizetype CommandFileReader::positionOf(const QStringList &path) const
{
    static const QRegularExpression token(R"re("((?:[^"\\]++|\\.)*+)"(\s*+:)?|[{}])re");
    qsizetype position = 0;
    qsizetype found = 0;
    qsizetype depth = 0;
    for (const QRegularExpressionMatch &match : token.globalMatch(m_text)) {
        depth += int(match.capturedView() == u"{") - int(match.capturedView() == u"}");
        if (found == path.size() || depth < found)
            break;
        if (!match.hasCaptured(2) || depth > found + 1)
            continue;
        if (depth == found)
            break;
        if (match.capturedView(1) == path[found]) {
            position = match.capturedStart();
            ++found;
        }
    }
    return position;
}

std::unexpected<QString> CommandFileReader::mistakeAt(qsizetype position, const QString &problem) const
{
    return failure(Tr::tr("%1, line %2: %3").arg(m_file, QString::number(lineAt(position)), problem));
}

std::unexpected<QString> CommandFileReader::mistake(const QStringList &path, const QString &problem) const
{
    const QString place = path.size() == 1
                              ? Tr::tr("command “%1”").arg(path.first())
                              : Tr::tr("command “%1”, %2").arg(path.first(), path.sliced(1).join('.'));
    return mistakeAt(positionOf(path), place + ": " + problem);
}

} // namespace

bool isCommandName(const QString &name)
{
    static const QRegularExpression form(R"(\A[A-Za-z][A-Za-z0-9_]{0,63}\z)");
    return name.contains(form);
}

Result<QList<CustomCommand>> readCommandFile(const QString &path)
{
    constexpr qint64 largest = 256LL * 1024;
    const QFileInfo info(path);
    if (!info.isFile())
        return failure(Tr::tr("The commands file %1 does not exist, or is no file.").arg(path));
    if (info.size() > largest)
        return failure(Tr::tr("The commands file %1 is over 256 KiB.").arg(path));
    const Result<TextFile> file = TextFile::read(info.canonicalFilePath(), path);
    if (!file)
        return failure(file.error());
    if (file->binary || file->lossy)
        return failure(Tr::tr("The commands file %1 is not UTF-8 text. Save it again as UTF-8.").arg(path));
    return CommandFileReader(info.canonicalFilePath(), file->plainText()).read();
}

} // namespace reins
