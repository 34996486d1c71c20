#pragma once

#include "workspace/Bubblewrap.h"
#include "workspace/GitRefs.h"

#include <QHash>

namespace reins {

/// Lets one command change a repository without letting it write there. The command works on a copy, which
/// borrows the real objects. Afterwards its new objects, its refs and its index are brought over, and nothing
/// else, so nothing that git would run can get in, and no object can get lost. It blocks.
class GitStage
{
public:
    /// `folder` is new, and lies in no sandbox. `workspace` is the part of the repository that code sees.
    static Result<GitStage> make(const RepositoryPlaces &places, const QString &workspace,
                                 const QString &folder);

    void addTo(SandboxLayout &layout) const;
    /// The command has left a rebase or the like half done. Its list of what is still to do may name
    /// programs, so it cannot be brought over.
    [[nodiscard]] bool isMidway() const;
    /// To run in the command's sandbox.
    [[nodiscard]] QStringList abortCommand() const;

    struct Outcome
    {
        QList<RefMove> moves;
        QString problem;
    };
    /// Call it once the command's processes have ended. If its refs cannot be brought over, its commits are
    /// kept under refs/reins/.
    Outcome bringOver();

private:
    using Files = QHash<QString, QByteArray>;

    [[nodiscard]] QString objectsInSandbox() const;
    [[nodiscard]] QString ownPath(const QString &name) const;
    [[nodiscard]] bool isBroughtOver(const QString &path) const;
    [[nodiscard]] Result<> bringObjects() const;
    [[nodiscard]] QStringList changedIn(const Files &now) const;
    [[nodiscard]] Result<> bringRefsAndIndex(Files now) const;
    [[nodiscard]] QString keepAside(const Files &now) const;
    [[nodiscard]] bool isAsFound(const QString &path) const;
    [[nodiscard]] Result<> replace(const QStringList &paths, const Files &now) const;

    RepositoryPlaces m_places;
    QString m_workspace;
    QString m_folder;
    /// By their paths from the common folder: as the repository had them, and as the command found them.
    Files m_real;
    Files m_given;
    QByteArrayList m_marked;
    QByteArrayList m_indexEntries;
};

} // namespace reins
