#pragma once

#include "workspace/Paths.h"

namespace reins {

/// The folder that an agent works in. Copies are cheap, and safe on any thread.
class Workspace
{
public:
    /// Makes the folder if it is missing. Refuses one that contains the home or data folder.
    static Result<Workspace> open(const QString &folder, const QString &dataFolder);
    /// ~/Reins/TITLE-DATE, numbered if that exists. Nothing is made.
    static QString newFolderFor(const QString &title);

    /// Absolute, with links resolved.
    [[nodiscard]] const QString &root() const { return m_root; }
    /// As a trial's is. It is then no part of any project in which the data folder lies.
    [[nodiscard]] bool isInDataFolder() const { return m_isInDataFolder; }

    /// A path as a model gave it, made relative to the root with links resolved. It need not exist. Fails, in
    /// words for the model, when it leaves the workspace or enters a .git.
    [[nodiscard]] Result<QString> resolve(const QString &path, LastLink lastLink = LastLink::Follow) const;
    /// The absolute form of a path that resolve() gave.
    [[nodiscard]] QString absolute(const QString &relative) const { return m_root + u'/' + relative; }

private:
    QString m_root;
    bool m_isInDataFolder = false;
};

} // namespace reins
