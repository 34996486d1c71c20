#pragma once

#include "workspace/Bubblewrap.h"
#include "workspace/GitRefs.h"
#include "workspace/Workspace.h"

namespace reins {

/// What git needs in the sandbox beyond the workspace, read-only: the repository of a worktree, a submodule
/// or a subfolder, and those of the user's settings that decide what a commit holds. It blocks.
class GitView
{
public:
    /// It keeps its own files in `scratch`.
    GitView(const Workspace &workspace, QString scratch);

    void addTo(SandboxLayout &layout);
    /// The one that the workspace is or lies in, if code may commit to it. A fork may not do so to its
    /// parent's.
    [[nodiscard]] std::optional<RepositoryPlaces> repository() const;

private:
    void writeSettings(const QString &top);
    void addIndex(SandboxLayout &layout, const RepositoryPlaces &places);

    Workspace m_workspace;
    QString m_scratch;
    /// The top of a repository that is around the workspace, and larger.
    QString m_topAbove;
    QList<Mount> m_settings;
    QString m_index;
};

/// The folder of hooks that the repository's own settings name, if it is outside what code sees.
QString hooksOutOfSight(const RepositoryPlaces &places, const QString &workspace);

/// Code sees nothing of a repository but the workspace, and git would take the rest for deleted. This tells
/// an index to pass over all that lies outside a folder. Gives the paths that it has marked.
QByteArrayList markOutside(const QString &indexFile, const QString &folder);
bool unmark(const QString &indexFile, const QByteArrayList &paths);

} // namespace reins
