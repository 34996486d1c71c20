#pragma once

#include "commands/custom/CommandFile.h"

#include <QMap>

namespace reins {

/// What the user lets one custom command reach.
struct CommandGrant
{
    bool network = false;
    /// Names of environment variables. Their values are read when the command runs, and never stored.
    QStringList secrets;

    [[nodiscard]] bool isEmpty() const { return !network && secrets.isEmpty(); }
};

/// What the user has decided about commands, for all runs. It is kept in the data folder, where neither code
/// nor a commands file can change it.
class CommandChoices
{
public:
    static Result<CommandChoices> load(const QString &dataFolder);
    [[nodiscard]] Result<> save(const QString &dataFolder) const;

    /// Without these, no run could end or be checked.
    static bool canSwitchOff(const QString &name) { return name != "task_complete" && name != "run_check"; }
    [[nodiscard]] bool isOff(const QString &name) const;
    void setOff(const QString &name, bool off);

    /// A grant is for one command of one file. The same name in another file has none.
    [[nodiscard]] CommandGrant grantOf(const CustomCommand &command) const;
    void setGrant(const CustomCommand &command, const CommandGrant &grant);

private:
    QStringList m_off;
    /// By file, and then by command.
    QJsonObject m_grants;
};

} // namespace reins
