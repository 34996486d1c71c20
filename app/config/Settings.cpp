#include "config/Settings.h"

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

RunOptions loadDefaults(const QString &dataFolder)
{
    QSettings settings(settingsPathIn(dataFolder), QSettings::IniFormat);
    settings.beginGroup("defaults");
    RunOptions options;
    if (const QString url = settings.value("base_url").toString(); !url.isEmpty())
        options.baseUrl = url;
    options.model = settings.value("model").toString();
    options.contextWindow = std::max(0, settings.value("context_window").toInt());
    if (settings.contains("price_input")) {
        options.price =
            Price{settings.value("price_input").toDouble(), settings.value("price_cached").toDouble(),
                  settings.value("price_output").toDouble()};
    }
    if (const int steps = settings.value("max_steps").toInt(); steps > 0)
        options.maxSteps = steps;
    options.budget = std::max(0.0, settings.value("budget").toDouble());

    if (const QString url = qEnvironmentVariable("OPENAI_BASE_URL").trimmed(); !url.isEmpty())
        options.baseUrl = url;
    return options;
}

void saveDefaults(const QString &dataFolder, const RunOptions &options)
{
    if (!QFileInfo::exists(dataFolder) && QDir().mkpath(dataFolder))
        QFile::setPermissions(dataFolder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    QSettings settings(settingsPathIn(dataFolder), QSettings::IniFormat);
    settings.remove("defaults");
    settings.beginGroup("defaults");
    settings.setValue("base_url", options.baseUrl);
    settings.setValue("model", options.model);
    settings.setValue("context_window", options.contextWindow);
    if (options.price) {
        settings.setValue("price_input", options.price->input);
        settings.setValue("price_cached", options.price->cachedInput);
        settings.setValue("price_output", options.price->output);
    }
    settings.setValue("max_steps", options.maxSteps);
    settings.setValue("budget", options.budget);
}

Secrets secretsFromEnvironment()
{
    return {qEnvironmentVariable("OPENAI_API_KEY").trimmed()};
}

} // namespace reins
