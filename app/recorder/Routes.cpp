#include "recorder/Routes.h"

#include "chat/Profile.h"
#include "recorder/Presets.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonArray>
#include <QUuid>

namespace reins {

static QProcessEnvironment presetVariables(const QString &name)
{
    QProcessEnvironment variables;
    const QJsonObject preset = recordingPresets()[name].toObject();
    for (auto variable = preset.begin(); variable != preset.end(); ++variable)
        variables.insert(variable.key(), variable->toString());
    return variables;
}

QProcessEnvironment Routes::variablesForHolding()
{
    return presetVariables("variables_for_holding");
}

QProcessEnvironment Routes::variablesInSandbox()
{
    QProcessEnvironment variables = presetVariables("variables_in_sandbox");
    variables.insert(variablesForHolding());
    // Clients do not start without a key.
    for (const auto &server : recordingPresets().value("servers").toArray())
        variables.insert(server.toObject().value("key_variable").toString(), "none");
    return variables;
}

Result<Routes> Routes::make(const QString &baseUrl, const QProcessEnvironment &environment)
{
    Routes routes;
    routes.m_token = QUuid::createUuid().toString(QUuid::Id128);
    for (const auto &preset : recordingPresets().value("servers").toArray()) {
        const QJsonObject json = preset.toObject();
        Server server{json["name"].toString(), toStringList(json["variables"]),
                      json["base_has_version"].toBool()};
        QStringList named{baseUrl};
        for (const QString &variable : std::as_const(server.variables))
            named.append(environment.value(variable).trimmed());
        named.append(json["usual"].toString());
        named.removeAll(QString());
        server.base = QUrl::fromUserInput(named.first());
        if (!server.base.scheme().startsWith("http") || server.base.host().isEmpty())
            return failure(Tr::tr("The model server in --base-url or %1 is no http or https address.")
                               .arg(server.variables.first()));
        if (const Result<> clean = checkHoldsNoSecret(named.first()); !clean)
            return failure(clean.error());
        QString path = server.base.adjusted(QUrl::StripTrailingSlash).path(QUrl::FullyEncoded);
        if (path == "/")
            path.clear();
        if (server.baseHasVersion ? path.isEmpty() && !baseUrl.isEmpty() : !path.endsWith("/v1"))
            path += "/v1";
        server.base.setPath(path, QUrl::StrictMode);
        routes.m_servers.append(server);
    }
    return routes;
}

std::optional<Routes::Destination> Routes::resolve(const QByteArray &target) const
{
    const QUrl asked = QUrl::fromEncoded("http://recorder" + target);
    const QString path = asked.path(QUrl::FullyEncoded);
    const auto server = std::ranges::find(m_servers, path.section(u'/', 2, 2), &Server::name);
    if (!path.startsWith(u'/' + m_token + u'/') || server == m_servers.end()
        || asked.path().split(u'/').contains(".."))
        return std::nullopt;
    const QString below = u'/' + path.section(u'/', path.section(u'/', 3, 3) == "v1" ? 4 : 3);
    QUrl url = server->base;
    url.setPath(url.path(QUrl::FullyEncoded) + below, QUrl::StrictMode);
    if (asked.hasQuery())
        url.setQuery((url.hasQuery() ? QString(url.query(QUrl::FullyEncoded) + u'&') : QString())
                         + asked.query(QUrl::FullyEncoded),
                     QUrl::StrictMode);
    return Destination{url, server->base.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery), below};
}

bool Routes::admits(const IncomingRequest &request) const
{
    return request.header("Origin").isEmpty() && resolve(request.target).has_value();
}

QString Routes::addressOf(const Server &server, quint16 port) const
{
    return QString("http://127.0.0.1:%1/%2/%3%4")
        .arg(QString::number(port), m_token, server.name, server.baseHasVersion ? QString("/v1") : QString());
}

QProcessEnvironment Routes::environmentFor(quint16 port, QProcessEnvironment environment) const
{
    for (const Server &server : m_servers) {
        for (const QString &variable : server.variables)
            environment.insert(variable, addressOf(server, port));
    }
    // A proxy would get the program's keys, and could not reach this computer.
    const QString direct = environment.value("no_proxy", environment.value("NO_PROXY"));
    for (const QString &variable : direct == "*" ? QStringList() : QStringList{"no_proxy", "NO_PROXY"})
        environment.insert(variable,
                           direct.isEmpty() ? QString("127.0.0.1") : QString(direct + ",127.0.0.1"));
    return environment;
}

QStringList Routes::commandFor(quint16 port, const QStringList &command) const
{
    QStringList added =
        toStringList(recordingPresets().value("arguments")[command.first().section(u'/', -1)]);
    for (const Server &server : m_servers)
        added.replaceInStrings(u'{' + server.name + u'}', addressOf(server, port));
    return command.first(1) + added + command.sliced(1);
}

} // namespace reins
