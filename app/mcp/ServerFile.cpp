#include "mcp/ServerFile.h"

#include "util/Folders.h"
#include "util/JsonInput.h"
#include "util/JsonParser.h"
#include "util/ReplaceMatches.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSaveFile>

namespace reins::mcp {

static constexpr qsizetype mostServers = 100;

/// Lines keep their numbers.
static QString withoutComments(const QString &text)
{
    static const QRegularExpression stringOrComment(
        R"("(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|(//[^\n]*+|/\*(?s:.*?)(?:\*/|\z)))");
    return replaceMatches(text, stringOrComment, [](const QRegularExpressionMatch &match) {
        return match.hasCaptured(1) ? QString(match.captured().count('\n'), '\n') : match.captured();
    });
}

static Result<QJsonObject> parseServerJson(QString text)
{
    // Instructions often show only the part that is to be added to a file.
    if (text.trimmed().startsWith('"'))
        text = '{' + text + '}';
    if (!text.trimmed().startsWith('{'))
        return failure(Tr::tr(R"(It must be JSON like {"mcpServers": {"NAME": {"command": "…"}}}.)"));
    JsonParser parser(text);
    QJsonObject root = parser.parseObjectAt(text.indexOf('{'));
    const QString mistake = mistakeInTypedObject(parser, text);
    if (mistake.isEmpty())
        return root;
    return failure(Tr::tr("Line %1: %2").arg(text.left(parser.position()).count('\n') + 1).arg(mistake));
}

static Result<QJsonObject> entriesIn(const QJsonObject &root)
{
    static const QRegularExpression wrapper("^(mcp[_.-]?)?servers$",
                                            QRegularExpression::CaseInsensitiveOption);
    const QJsonObject outer = root["mcp"]["servers"].isObject() ? root["mcp"].toObject() : root;
    for (const QString &key : outer.keys()) {
        if (!key.contains(wrapper))
            continue;
        if (!outer[key].isObject())
            return failure(
                Tr::tr("“%1” must be an object that maps each server's name to its entry.").arg(key));
        return outer[key].toObject();
    }
    const auto isEntry = [](const QJsonValue &value) {
        return std::ranges::any_of(QStringList{"command", "url", "serverUrl", "httpUrl"},
                                   [&value](const QString &key) { return value[key].isString(); });
    };
    if (root.isEmpty() || std::any_of(root.begin(), root.end(), isEntry))
        return root;
    return failure(Tr::tr(R"(It has no “mcpServers”. Write {"mcpServers": {"NAME": {"command": "…"}}}.)"));
}

Result<ServerConfigs> parseServers(const QString &text)
{
    const Result<QJsonObject> root = parseServerJson(withoutComments(text));
    const Result<QJsonObject> entries = root ? entriesIn(*root) : root;
    if (!entries)
        return failure(entries.error());
    if (entries->size() > mostServers)
        return failure(Tr::tr("It may name at most %1 servers.").arg(mostServers));
    ServerConfigs servers;
    for (auto entry = entries->begin(); entry != entries->end(); ++entry) {
        const Result<ServerConfig> server = ServerConfig::fromJson(entry.key(), *entry);
        if (!server)
            return failure(server.error());
        if (const qsizetype twin = indexOfNamesake(servers, *server); twin >= 0) {
            return failure(Tr::tr("The tools of “%1” and “%2” would have the same names. Rename one.")
                               .arg(servers.at(twin).name, server->name));
        }
        servers.append(*server);
    }
    return servers;
}

Result<ServerConfigs> readServerFile(const QString &path)
{
    constexpr qint64 mostBytes = 1024LL * 1024;
    const Result<QString> text = readSettingsFile(path, mostBytes);
    if (!text)
        return failure(Tr::tr("%1 cannot be read: %2").arg(path, text.error()));
    Result<ServerConfigs> servers = parseServers(*text);
    if (!servers)
        return failure(path + ": " + servers.error());
    for (ServerConfig &server : *servers)
        server.folder = QFileInfo(path).absolutePath();
    return servers;
}

Result<ServerConfigs> loadSavedServers(const QString &dataFolder)
{
    const QString path = QDir(dataFolder).filePath("mcp.json");
    Result<ServerConfigs> servers = QFileInfo::exists(path) ? readServerFile(path) : ServerConfigs();
    if (!servers)
        return servers;
    for (ServerConfig &server : *servers)
        server.folder = QDir(dataFolder).absoluteFilePath("mcp");
    return servers;
}

Result<> saveServers(const QString &dataFolder, const ServerConfigs &servers)
{
    if (servers.size() > mostServers)
        return failure(Tr::tr("At most %1 servers can be kept.").arg(mostServers));
    QJsonObject entries;
    for (const ServerConfig &server : servers)
        entries.insert(server.name, server.toJson());
    makeDataFolder(dataFolder);
    QSaveFile file(QDir(dataFolder).filePath("mcp.json"));
    if (!file.open(QFile::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)
        || file.write(QJsonDocument(QJsonObject{{"mcpServers", entries}}).toJson()) < 0 || !file.commit())
        return failure(Tr::tr("%1 cannot be saved: %2").arg(file.fileName(), file.errorString()));
    return {};
}

qsizetype indexOfNamesake(const ServerConfigs &servers, const ServerConfig &server)
{
    const auto found = std::ranges::find_if(servers, [prefix = server.prefix()](const ServerConfig &other) {
        return other.prefix().compare(prefix, Qt::CaseInsensitive) == 0;
    });
    return found == servers.end() ? -1 : found - servers.begin();
}

ServerConfig asImported(ServerConfig server)
{
    server.toolClasses.clear();
    if (server.folder.isEmpty())
        return server;
    const QDir folder(server.folder);
    const auto isBesideFile = [&folder](const QString &path) {
        return !path.isEmpty() && QDir::isRelativePath(path) && folder.exists(path);
    };
    if (isBesideFile(server.cwd))
        server.cwd = QDir::cleanPath(folder.filePath(server.cwd));
    else if (server.cwd.isEmpty()
             && std::ranges::any_of(server.args + QStringList{server.command}, isBesideFile))
        server.cwd = server.folder;
    return server;
}

} // namespace reins::mcp
