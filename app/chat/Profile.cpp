#include "chat/Profile.h"

#include "util/Json.h"
#include "util/Memo.h"
#include "util/Tr.h"

#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace reins {

static Profile profileFromJson(const QJsonObject &json)
{
    const QJsonValue window = json["window"];
    Profile profile{.name = json["name"].toString(),
                    .title = json["title"].toString(),
                    .baseUrl = json["base_url"].toString(),
                    .exampleUrl = json["example_url"].toString(json["base_url"].toString()),
                    .hosts = toStringList(json["hosts"]),
                    .deploymentPath = json["deployment_path"].toString(),
                    .urlVariable = json["url_variable"].toString(),
                    .keyVariable = json["key_variable"].toString(),
                    .window = {.path = window["path"].toString(),
                               .list = window["list"].toString(),
                               .names = toStringList(window["names"]),
                               .tokens = window["tokens"].toString(),
                               .loadedOnly = window["loaded_only"].toBool(),
                               .maxOutput = window["max_output"].toString(),
                               .pictures = window["pictures"].toString(),
                               .pricing = window["pricing"].toString()},
                    .windowSetting = json["window_setting"].toString(),
                    .toolSupport = toStringList(json["tool_support"]),
                    .servesSmallModels = json["small_models"].toBool(),
                    .api = enumNamed<Api>(json["api"].toString()).value_or(Api::Auto),
                    .modelsPath = json["models_path"].toString("/models"),
                    .mayLackModels = json["may_lack_models"].toBool(),
                    .effortForm =
                        enumNamed<EffortForm>(json["effort_form"].toString()).value_or(EffortForm::Usual),
                    .usualEffort = enumNamed<Effort>(json["usual_effort"].toString()),
                    .cacheMarksFor = json["cache_marks_for"].toString()};
    for (const QJsonValue port : json["ports"].toArray())
        profile.ports.append(port.toInt());
    if (const QJsonObject headers = json["headers"].toObject(); !headers.isEmpty()) {
        profile.headers.clear();
        for (const QString &name : headers.keys())
            profile.headers.insert(name, headers[name].toString());
    }
    return profile;
}

/// A URL with no scheme is taken for one on this computer.
static QUrl typedServerUrl(const QString &baseUrl)
{
    return QUrl(baseUrl.contains("://") ? baseUrl.trimmed() : "http://" + baseUrl.trimmed());
}

static const Profile &firstProfile(const std::function<bool(const Profile &)> &matches)
{
    static const Profile unknown;
    const auto found = std::ranges::find_if(profiles(), matches);
    return found == profiles().end() ? unknown : *found;
}

bool Profile::isHostOf(const QUrl &url) const
{
    return std::ranges::any_of(
        hosts, [&url](const QString &host) { return url.host() == host || url.host().endsWith('.' + host); });
}

QString Profile::usualUrl() const
{
    const QString given = urlVariable.isEmpty() ? QString() : qEnvironmentVariable(qPrintable(urlVariable));
    return given.trimmed().isEmpty() ? baseUrl : given.trimmed();
}

const QList<Profile> &profiles()
{
    static const QList<Profile> all = [] {
        QFile file(":/profiles.json");
        if (!file.open(QIODevice::ReadOnly))
            qFatal("The profiles are not built in.");
        QList<Profile> read;
        for (const QJsonValue entry : QJsonDocument::fromJson(file.readAll()).array())
            read.append(profileFromJson(entry.toObject()));
        return read;
    }();
    return all;
}

const Profile &profileNamed(const QString &name)
{
    static const QRegularExpression punctuation(R"([\W_])");
    const auto letters = [](const QString &text) { return text.toLower().remove(punctuation); };
    return firstProfile([&](const Profile &profile) { return letters(profile.name) == letters(name); });
}

const Profile &profileOf(const Endpoint &endpoint)
{
    thread_local Memo<std::pair<QString, QString>, const Profile *> found;
    return *found.get({endpoint.profile, endpoint.baseUrl}, [&endpoint] {
        if (!endpoint.profile.isEmpty())
            return &profileNamed(endpoint.profile);
        const QUrl url = typedServerUrl(endpoint.baseUrl);
        return &firstProfile([&url](const Profile &profile) { return profile.isHostOf(url); });
    });
}

const Profile &likelyProfileOf(const Endpoint &endpoint)
{
    if (const Profile &certain = profileOf(endpoint); !certain.name.isEmpty())
        return certain;
    thread_local Memo<QString, const Profile *> found;
    return *found.get(endpoint.baseUrl, [&endpoint] {
        const int port = typedServerUrl(endpoint.baseUrl).port();
        return &firstProfile([port](const Profile &profile) { return profile.ports.contains(port); });
    });
}

QList<Endpoint> usualLocalServers()
{
    QList<Endpoint> servers;
    for (const Profile &profile : profiles()) {
        for (const int port : profile.ports) {
            QUrl url(profile.baseUrl);
            url.setPort(port);
            servers.append({.baseUrl = url.toString()});
        }
    }
    return servers;
}

QString serverOrigin(const QString &baseUrl)
{
    QUrl url = typedServerUrl(baseUrl);
    if (url.host().isEmpty())
        return {};
    if (url.port() == (url.scheme() == "https" ? 443 : 80))
        url.setPort(-1);
    return url.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

Result<> checkHoldsNoSecret(const QString &baseUrl)
{
    // The text is searched, since a password with a slash or a # in it does not parse as one.
    static const QRegularExpression password(R"(^\s*+(\w+://)?+[^:/\[]*:(?!\d+/).*@)");
    static const QRegularExpression key(R"([?&][\w-]*(key|token|secret|password)=)",
                                        QRegularExpression::CaseInsensitiveOption);
    if (baseUrl.contains(password)) {
        return failure(
            Tr::tr("The base URL holds a password, which would be saved with the run. Leave the user "
                   "name in it, as in https://NAME@host/v1, and give the password as the API key."));
    }
    if (baseUrl.contains(key)) {
        return failure(Tr::tr("The base URL holds a key, which would be saved with the run. Take it out, and "
                              "give it as the API key."));
    }
    return {};
}

} // namespace reins
