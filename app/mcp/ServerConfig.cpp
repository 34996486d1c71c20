#include "mcp/ServerConfig.h"

#include "util/Json.h"
#include "util/Tr.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace reins::mcp {

namespace {

/// Takes keys out of an entry, in any letter case, and keeps the first mistake.
struct EntryReader
{
    QJsonValue take(const QString &key)
    {
        for (const QString &given : rest.keys()) {
            if (given.compare(key, Qt::CaseInsensitive) == 0)
                return rest.take(given);
        }
        return {};
    }

    void refuse(const QString &key, const QString &wanted)
    {
        if (problem.isEmpty())
            problem = Tr::tr("“%1” must be %2.").arg(key, wanted);
    }

    /// People write ports and switches without quotes.
    QString scalar(const QString &key, const QJsonValue &value)
    {
        if (value.isArray() || value.isObject())
            refuse(key, Tr::tr("one string"));
        return value.isNull() ? QString() : toDisplayText(value);
    }

    QString text(const QString &key) { return scalar(key, take(key)).trimmed(); }

    QStringList list(const QString &key)
    {
        const QJsonValue value = take(key);
        if (!value.isArray() && !value.isNull())
            refuse(key, Tr::tr(R"(a list, such as ["one", "two"])"));
        QStringList items;
        for (const QJsonValue item : value.toArray())
            items.append(scalar(Tr::tr("each of %1").arg(key), item));
        return items;
    }

    QMap<QString, QString> map(const QString &key)
    {
        const QJsonValue value = take(key);
        if (!value.isObject() && !value.isNull())
            refuse(key, Tr::tr(R"(an object, such as {"NAME": "value"})"));
        QMap<QString, QString> items;
        for (const QString &name : value.toObject().keys())
            items.insert(name.trimmed(), scalar(key + '.' + name, value[name]));
        return items;
    }

    bool flag(const QString &key, bool usual)
    {
        const QString value = text(key).toLower();
        if (!value.isEmpty() && value != "true" && value != "false")
            refuse(key, Tr::tr("true or false"));
        return value.isEmpty() ? usual : value == "true";
    }

    int seconds(const QString &key, int usual)
    {
        const QString value = text(key);
        if (!value.isEmpty() && (value.toInt() < 1 || value.toInt() > ServerConfig::longestSeconds))
            refuse(key, Tr::tr("a whole number from 1 to %1").arg(ServerConfig::longestSeconds));
        return value.isEmpty() ? usual : value.toInt();
    }

    QMap<QString, CommandClass> classes(const QString &key)
    {
        const QMap<QString, QString> named = map(key);
        QMap<QString, CommandClass> chosen;
        for (const auto &[tool, name] : named.asKeyValueRange()) {
            chosen[tool] = enumNamed<CommandClass>(name.toLower()).value_or(CommandClass::Free);
            if (chosen[tool] == CommandClass::Free)
                refuse(key + '.' + tool, Tr::tr("read, change, network or external"));
        }
        return chosen;
    }

    QJsonObject rest;
    QString problem;
};

QString mistakeIn(const ServerConfig &server)
{
    if (server.name.isEmpty())
        return Tr::tr("It needs a name.");
    if (server.command.isEmpty() == server.url.isEmpty())
        return Tr::tr("It needs either a “command” to start, or a “url” to reach, and not both.");
    for (const QString &name : server.env.keys() + server.headers.keys()) {
        if (!isHeaderName(name))
            return Tr::tr("“%1” cannot be the name of a variable or a header.").arg(name);
    }
    return {};
}

QJsonObject objectOf(const QMap<QString, QString> &map)
{
    QJsonObject object;
    for (const auto &[name, value] : map.asKeyValueRange())
        object.insert(name, value);
    return object;
}

} // namespace

Result<ServerConfig> ServerConfig::fromJson(const QString &name, const QJsonValue &entry)
{
    EntryReader reader{.rest = entry.toObject()};
    ServerConfig server{.name = name.trimmed(),
                        .command = reader.text("command"),
                        .args = reader.list("args"),
                        .env = reader.map("env"),
                        .cwd = reader.text("cwd"),
                        .headers = reader.map("headers"),
                        .disabled = reader.flag("disabled", !reader.flag("enabled", true)),
                        .legacy = reader.flag("legacy", false),
                        .startSeconds = reader.seconds("startSeconds", usualStartSeconds),
                        .timeoutSeconds = reader.seconds("timeoutSeconds", 0),
                        .toolClasses = reader.classes("toolClasses"),
                        .disabledTools = reader.list("disabledTools") + reader.list("excludeTools")};
    if (reader.rest.keys().contains("includeTools", Qt::CaseInsensitive))
        server.includeTools = reader.list("includeTools");
    for (const QString &key : QStringList{"serverUrl", "httpUrl", "url"}) {
        if (const QString url = reader.text(key); !url.isEmpty())
            server.url = url;
    }
    server.others = reader.rest;
    if (const QString problem = reader.problem.isEmpty() ? mistakeIn(server) : reader.problem;
        !problem.isEmpty())
        return failure(Tr::tr("Server “%1”: %2").arg(server.name, problem));
    return server;
}

QJsonObject ServerConfig::toJson() const
{
    QJsonObject json = others;
    const auto put = [&json](const QString &key, const QJsonValue &value, const QJsonValue &usual) {
        if (value != usual)
            json.insert(key, value);
    };
    QJsonObject classes;
    for (const auto &[tool, commandClass] : toolClasses.asKeyValueRange())
        classes.insert(tool, nameOf(commandClass));
    put("command", command, QString());
    put("args", QJsonArray::fromStringList(args), QJsonArray());
    put("env", objectOf(env), QJsonObject());
    put("cwd", cwd, QString());
    put("url", url, QString());
    put("headers", objectOf(headers), QJsonObject());
    put("disabled", disabled, false);
    put("legacy", legacy, false);
    put("startSeconds", startSeconds, usualStartSeconds);
    put("timeoutSeconds", timeoutSeconds, 0);
    put("toolClasses", classes, QJsonObject());
    put("disabledTools", QJsonArray::fromStringList(disabledTools), QJsonArray());
    if (includeTools)
        json.insert("includeTools", QJsonArray::fromStringList(*includeTools));
    return json;
}

QString ServerConfig::prefix() const
{
    constexpr int longestPrefix = 32;
    const QString plain = plainName(name).right(longestPrefix).split('_', Qt::SkipEmptyParts).join('_');
    return (plain.isEmpty() ? QString("mcp_" + nameDigest(name)) : plain) + "__";
}

bool ServerConfig::isSameTool(const QString &listed, const QString &tool) const
{
    return QStringList{tool, prefix() + plainName(tool)}.contains(listed.trimmed(), Qt::CaseInsensitive);
}

bool ServerConfig::isOn(const QString &tool) const
{
    const auto isIt = [&](const QString &listed) { return isSameTool(listed, tool); };
    return std::ranges::none_of(disabledTools, isIt)
           && (!includeTools || std::ranges::any_of(*includeTools, isIt));
}

void ServerConfig::switchTool(const QString &tool, bool on)
{
    disabledTools.removeIf([&](const QString &listed) { return isSameTool(listed, tool); });
    if (!on)
        disabledTools.append(tool);
    else if (includeTools && !isOn(tool))
        includeTools->append(tool);
}

bool isHeaderName(const QString &name)
{
    static const QRegularExpression token(R"(\A[\w!#$%&'*+.^`|~-]+\z)");
    return name.contains(token);
}

QString plainName(QString name)
{
    static const QRegularExpression refused("[^A-Za-z0-9_-]");
    name.replace(refused, "_");
    return name;
}

QString nameDigest(const QString &name)
{
    return QString::fromLatin1(
        QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha256).toHex().left(6));
}

} // namespace reins::mcp
