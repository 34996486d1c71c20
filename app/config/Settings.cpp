#include "config/Settings.h"

#include "chat/Profile.h"
#include "config/ServerChoice.h"
#include "options/OptionTable.h"
#include "util/Folders.h"
#include "util/Json.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace reins {

static QString settingsPathIn(const QString &dataFolder)
{
    return QDir(dataFolder).filePath("settings.ini");
}

QString defaultDataFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/reins";
}

static QString trimmedVariable(const char *name)
{
    return qEnvironmentVariable(name).trimmed();
}

static void applyEnvironment(RunOptions &options)
{
    if (!trimmedVariable("OPENAI_BASE_URL").isEmpty() && !options.localModel.isEmpty()) {
        options.localModel.clear();
        options.contextWindow = 0;
    }
    if (const QString url = trimmedVariable("OPENAI_BASE_URL"); !url.isEmpty())
        chooseServer(options, url);
    // With both keys, a saved choice of either stands.
    const Secrets secrets = secretsFromEnvironment();
    if (!secrets.braveKey.isEmpty()
        && (secrets.serpApiKey.isEmpty() || options.web.search == SearchProvider::Brave))
        options.web.search = SearchProvider::Brave;
    else if (!secrets.serpApiKey.isEmpty())
        options.web.search = SearchProvider::SerpApi;
}

static QString settingsKeyOf(const Option &option)
{
    return option.field.key.section(u'.', -1);
}

/// An INI file has only text, so the type is taken from the option's usual value.
static QJsonValue withTypeOf(const QJsonValue &usual, const QVariant &saved)
{
    if (usual.isBool())
        return saved.toBool();
    if (usual.isDouble())
        return saved.toDouble();
    return usual.isArray() ? QJsonValue(QJsonArray::fromStringList(saved.toStringList()))
                           : QJsonValue(saved.toString());
}

RunOptions loadDefaults(const QString &dataFolder)
{
    QSettings settings(settingsPathIn(dataFolder), QSettings::IniFormat);
    settings.beginGroup("defaults");
    RunOptions options;
    for (const Option &option : optionsThatTravel(Travel::Settings)) {
        if (const QString key = settingsKeyOf(option); settings.contains(key))
            option.set(options, withTypeOf(option.get(options), settings.value(key)));
    }
    if (options.baseUrl.isEmpty())
        options.baseUrl = RunOptions().baseUrl;
    options.profile = profileNamed(options.profile).name;
    if (!settings.contains("messages_renew_steps"))
        options.messagesRenewSteps = options.maxSteps == usualMaxSteps;
    if (settings.contains("price_input")) {
        options.price =
            Price{settings.value("price_input").toDouble(), settings.value("price_cached").toDouble(),
                  settings.value("price_output").toDouble()};
    }
    applyEnvironment(options);
    return options;
}

void saveDefaults(const QString &dataFolder, const RunOptions &options)
{
    makeDataFolder(dataFolder);
    QSettings settings(settingsPathIn(dataFolder), QSettings::IniFormat);
    settings.remove("defaults");
    settings.beginGroup("defaults");
    for (const Option &option : optionsThatTravel(Travel::Settings)) {
        const QJsonValue value = option.get(options);
        if (!value.isUndefined() && (option.field.key != "base_url" || checkHoldsNoSecret(options.baseUrl)))
            settings.setValue(settingsKeyOf(option),
                              value.isArray() ? QVariant(toStringList(value)) : value.toVariant());
    }
    if (options.price) {
        settings.setValue("price_input", options.price->input);
        settings.setValue("price_cached", options.price->cachedInput);
        settings.setValue("price_output", options.price->output);
    }
}

Secrets secretsFromEnvironment()
{
    return {.modelKey = trimmedVariable("OPENAI_API_KEY"),
            .braveKey = trimmedVariable("BRAVE_API_KEY"),
            .serpApiKey = trimmedVariable("SERPAPI_API_KEY"),
            .x = {.consumerKey = trimmedVariable("TW_CONSUMER_KEY"),
                  .consumerSecret = trimmedVariable("TW_CONSUMER_SECRET"),
                  .accessToken = trimmedVariable("TW_ACCESS_TOKEN"),
                  .accessTokenSecret = trimmedVariable("TW_ACCESS_TOKEN_SECRET")}};
}

QStringList storedKeyNames(const QString &dataFolder)
{
    return QSettings(settingsPathIn(dataFolder), QSettings::IniFormat).value("keychain/names").toStringList();
}

void setKeyStored(const QString &dataFolder, const QString &name, bool stored)
{
    makeDataFolder(dataFolder);
    QStringList names = storedKeyNames(dataFolder);
    names.removeAll(name);
    if (stored)
        names.append(name);
    QSettings(settingsPathIn(dataFolder), QSettings::IniFormat).setValue("keychain/names", names);
}

} // namespace reins
