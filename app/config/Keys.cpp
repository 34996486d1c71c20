#include "config/Keys.h"

#include "chat/Profile.h"
#include "config/Keychain.h"
#include "config/Settings.h"
#include "util/Tr.h"

namespace reins {

static QString keyInVariable(const QString &name)
{
    return name.isEmpty() ? QString() : qEnvironmentVariable(qPrintable(name)).trimmed();
}

QMap<QString, QString *> namedKeysIn(Secrets &secrets, const QString &baseUrl)
{
    return {{serverOrigin(baseUrl), &secrets.modelKey},
            {"BRAVE_API_KEY", &secrets.braveKey},
            {"SERPAPI_API_KEY", &secrets.serpApiKey},
            {"TW_CONSUMER_KEY", &secrets.x.consumerKey},
            {"TW_CONSUMER_SECRET", &secrets.x.consumerSecret},
            {"TW_ACCESS_TOKEN", &secrets.x.accessToken},
            {"TW_ACCESS_TOKEN_SECRET", &secrets.x.accessTokenSecret}};
}

QString keyVariableFor(const RunOptions &options)
{
    const QString server = serverOrigin(options.baseUrl);
    // People keep the key of any compatible server in OpenAI's variable.
    for (const Profile *profile : {&profileOf(options.endpoint({})), &profileNamed("openai")}) {
        const bool meant = server == options.keyServer || server == serverOrigin(profile->usualUrl());
        // Nobody named OpenAI's variable for the server of a program's Messages.
        const bool isForeign =
            options.isProgram() && options.profile == "anthropic" && profile->name != options.profile;
        if (meant && !isForeign && !server.isEmpty() && !keyInVariable(profile->keyVariable).isEmpty())
            return profile->keyVariable;
    }
    return {};
}

Secrets environmentSecretsFor(const RunOptions &options)
{
    Secrets secrets = secretsFromEnvironment();
    secrets.modelKey = keyInVariable(keyVariableFor(options));
    return secrets;
}

static QStringList wantedStoredKeys(const QString &dataFolder, const RunOptions &options,
                                    const QMap<QString, QString *> &keys)
{
    QStringList names = storedKeyNames(dataFolder);
    names.removeIf([&keys](const QString &name) { return !keys.contains(name) || !keys[name]->isEmpty(); });
    if (options.web.search != SearchProvider::Brave)
        names.removeAll("BRAVE_API_KEY");
    if (options.web.search != SearchProvider::SerpApi)
        names.removeAll("SERPAPI_API_KEY");
    return names;
}

Task<FoundSecrets> findSecrets(QString dataFolder, RunOptions options)
{
    FoundSecrets found{.secrets = environmentSecretsFor(options)};
    const QMap<QString, QString *> keys = namedKeysIn(found.secrets, options.baseUrl);
    const QStringList names = wantedStoredKeys(dataFolder, options, keys);
    // All start at once, so that a silent keychain is waited for only once.
    QList<QFuture<Result<QString>>> readings;
    for (const QString &name : names)
        readings.append(readStoredKey(name));
    for (qsizetype i = 0; i < names.size(); ++i) {
        const Result<QString> key = co_await readings[i];
        if (key)
            *keys[names[i]] = *key;
        else
            found.warnings.append(
                Tr::tr("The stored key for %1 cannot be read. %2").arg(names[i], key.error()));
    }

    const bool usuallyKeyless = !likelyProfileOf(options.endpoint({})).ports.isEmpty();
    if (found.secrets.modelKey.isEmpty() && !secretsFromEnvironment().modelKey.isEmpty() && !usuallyKeyless) {
        found.warnings.append(Tr::tr("OPENAI_API_KEY was not given for %1, so it is not sent there. If it is "
                                     "that server's key, set OPENAI_BASE_URL to that server too.")
                                  .arg(serverOrigin(options.baseUrl)));
    }
    co_return found;
}

} // namespace reins
