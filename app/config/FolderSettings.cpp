#include "config/FolderSettings.h"

#include "config/Settings.h"
#include "util/Folders.h"

#include <QFileInfo>
#include <QSettings>

namespace reins {

static QList<RunOptions> rememberedFolders(const QString &dataFolder)
{
    QSettings settings(dataFolder + "/folders.ini", QSettings::IniFormat);
    QList<RunOptions> folders(settings.beginReadArray("folders"));
    for (int place = 0; RunOptions & folder : folders) {
        settings.setArrayIndex(place++);
        folder.workspace = settings.value("path").toString();
        folder.approval.mode =
            enumNamed<ApprovalMode>(settings.value("approve").toString()).value_or(ApprovalMode::Ask);
        folder.check = settings.value("check").toString();
        folder.sandbox.python = settings.value("python").toString();
        folder.sandbox.hosts = settings.value("hosts").toStringList();
    }
    return folders;
}

QStringList recentFolders(const QString &dataFolder)
{
    QStringList paths;
    for (const RunOptions &folder : rememberedFolders(dataFolder)) {
        if (QFileInfo(folder.workspace).isDir())
            paths.append(folder.workspace);
    }
    return paths;
}

void rememberFolder(const QString &dataFolder, const RunOptions &options)
{
    constexpr qsizetype mostKept = 30;
    const QString path = QFileInfo(options.workspace).canonicalFilePath();
    if (path.isEmpty())
        return;
    QList<RunOptions> folders = rememberedFolders(dataFolder);
    folders.removeIf([&path](const RunOptions &folder) { return folder.workspace == path; });
    folders.prepend(options);
    folders.first().workspace = path;
    makeDataFolder(dataFolder);
    QSettings settings(dataFolder + "/folders.ini", QSettings::IniFormat);
    settings.beginWriteArray("folders");
    for (int place = 0; const RunOptions &folder : folders.mid(0, mostKept)) {
        settings.setArrayIndex(place++);
        settings.setValue("path", folder.workspace);
        settings.setValue("approve", QString(nameOf(folder.approval.mode)));
        settings.setValue("check", folder.check);
        settings.setValue("python", folder.sandbox.python);
        settings.setValue("hosts", folder.sandbox.hosts);
    }
    settings.endArray();
}

RunOptions withoutGrants(const QString &dataFolder, RunOptions options)
{
    const RunOptions saved = loadDefaults(dataFolder);
    options.approval = {.mode = saved.approval.mode,
                        .deny = options.approval.deny,
                        .allowHosts = saved.approval.allowHosts,
                        .denyHosts = options.approval.denyHosts};
    options.sandbox = saved.sandbox;
    options.workspace.clear();
    options.check.clear();
    options.revealed.clear();
    options.attachments.clear();
    return options;
}

RunOptions inFolder(const QString &dataFolder, RunOptions options, const QString &folder)
{
    options.workspace = folder;
    const QList<RunOptions> folders = rememberedFolders(dataFolder);
    const auto known =
        std::ranges::find(folders, QFileInfo(folder).canonicalFilePath(), &RunOptions::workspace);
    if (known == folders.end())
        return options;
    options.approval.mode = known->approval.mode;
    options.check = known->check;
    options.sandbox.hosts = known->sandbox.hosts;
    if (!known->sandbox.python.isEmpty())
        options.sandbox.python = known->sandbox.python;
    return options;
}

} // namespace reins
