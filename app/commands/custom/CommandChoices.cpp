#include "commands/custom/CommandChoices.h"

#include "util/Folders.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QDir>
#include <QJsonDocument>

namespace reins {

static QString choicesPathIn(const QString &dataFolder)
{
    return QDir(dataFolder).filePath("command-choices.json");
}

Result<CommandChoices> CommandChoices::load(const QString &dataFolder)
{
    CommandChoices choices;
    QFile file(choicesPathIn(dataFolder));
    if (!file.exists())
        return choices;
    // Going on without it would switch commands back on.
    const QJsonDocument saved =
        file.open(QFile::ReadOnly) ? QJsonDocument::fromJson(file.readAll()) : QJsonDocument();
    if (!saved.isObject()) {
        return failure(Tr::tr("%1 cannot be read. Mend it, or delete it to switch all commands on and take "
                              "back all grants.")
                           .arg(file.fileName()));
    }
    choices.m_off = toStringList(saved["off"]);
    choices.m_grants = saved["grants"].toObject();
    return choices;
}

Result<> CommandChoices::save(const QString &dataFolder) const
{
    const QJsonObject json{{"off", QJsonArray::fromStringList(m_off)}, {"grants", m_grants}};
    makeDataFolder(dataFolder);
    return saveUserFile(choicesPathIn(dataFolder), QJsonDocument(json).toJson());
}

bool CommandChoices::isOff(const QString &name) const
{
    return canSwitchOff(name) && m_off.contains(name);
}

void CommandChoices::setOff(const QString &name, bool off)
{
    m_off.removeAll(name);
    if (off)
        m_off.append(name);
}

CommandGrant CommandChoices::grantOf(const CustomCommand &command) const
{
    const QJsonValue grant = m_grants[command.file][command.spec.name];
    return {grant["network"].toBool(), toStringList(grant["secrets"])};
}

void CommandChoices::setGrant(const CustomCommand &command, const CommandGrant &grant)
{
    QJsonObject ofFile = m_grants.take(command.file).toObject();
    ofFile.remove(command.spec.name);
    if (!grant.isEmpty()) {
        ofFile.insert(command.spec.name, QJsonObject{{"network", grant.network},
                                                     {"secrets", QJsonArray::fromStringList(grant.secrets)}});
    }
    if (!ofFile.isEmpty())
        m_grants.insert(command.file, ofFile);
}

} // namespace reins
