#include "config/Settings.h"

#include "config/ServerChoice.h"
#include "core/Folders.h"
#include "core/Profile.h"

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

RunOptions loadDefaults(const QString &dataFolder)
{
    QSettings settings(settingsPathIn(dataFolder), QSettings::IniFormat);
    settings.beginGroup("defaults");
    RunOptions options;
    if (const QString url = settings.value("base_url").toString(); !url.isEmpty())
        options.baseUrl = url;
    options.profile = profileNamed(settings.value("profile").toString()).name;
    options.cheapModel = settings.value("cheap_model").toString();
    options.model = settings.value("model").toString();
    options.localModel = settings.value("local_model").toString();
    options.contextWindow = std::max(0, settings.value("context_window").toInt());
    if (settings.contains("price_input")) {
        options.price =
            Price{settings.value("price_input").toDouble(), settings.value("price_cached").toDouble(),
                  settings.value("price_output").toDouble()};
    }
    if (const int steps = settings.value("max_steps").toInt(); steps > 0)
        options.maxSteps = steps;
    options.messagesRenewSteps =
        settings.value("messages_renew_steps", options.maxSteps == usualMaxSteps).toBool();
    options.projectInstructions = settings.value("project_instructions", true).toBool();
    options.listAllCommands = settings.value("list_all_commands").toBool();
    options.budget = std::max(0.0, settings.value("budget").toDouble());
    options.embeddingModel = settings.value("embedding_model").toString();
    options.historyCap = std::max(0, settings.value("history_cap").toInt());
    options.web.search =
        enumNamed<SearchProvider>(settings.value("search").toString()).value_or(options.web.search);
    options.web.searxngUrl = settings.value("searxng_url").toString();
    options.web.renderPages = settings.value("render_pages").toBool();
    options.approval.allowHosts = settings.value("allow_hosts").toStringList();
    options.approval.denyHosts = settings.value("deny_hosts").toStringList();
    options.sandbox.python = settings.value("python").toString();
    options.speak = settings.value("speak").toBool();
    applyEnvironment(options);
    return options;
}

void saveDefaults(const QString &dataFolder, const RunOptions &options)
{
    makeDataFolder(dataFolder);
    QSettings settings(settingsPathIn(dataFolder), QSettings::IniFormat);
    settings.remove("defaults");
    settings.beginGroup("defaults");
    if (checkHoldsNoSecret(options.baseUrl))
        settings.setValue("base_url", options.baseUrl);
    settings.setValue("profile", options.profile);
    settings.setValue("cheap_model", options.cheapModel);
    settings.setValue("model", options.model);
    settings.setValue("local_model", options.localModel);
    settings.setValue("context_window", options.contextWindow);
    if (options.price) {
        settings.setValue("price_input", options.price->input);
        settings.setValue("price_cached", options.price->cachedInput);
        settings.setValue("price_output", options.price->output);
    }
    settings.setValue("max_steps", options.maxSteps);
    settings.setValue("messages_renew_steps", options.messagesRenewSteps);
    settings.setValue("project_instructions", options.projectInstructions);
    settings.setValue("list_all_commands", options.listAllCommands);
    settings.setValue("budget", options.budget);
    settings.setValue("embedding_model", options.embeddingModel);
    settings.setValue("history_cap", options.historyCap);
    settings.setValue("search", nameOf(options.web.search));
    settings.setValue("searxng_url", options.web.searxngUrl);
    settings.setValue("render_pages", options.web.renderPages);
    settings.setValue("allow_hosts", options.approval.allowHosts);
    settings.setValue("deny_hosts", options.approval.denyHosts);
    settings.setValue("python", options.sandbox.python);
    settings.setValue("speak", options.speak);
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
