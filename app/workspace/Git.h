#pragma once

#include "workspace/Workspace.h"

#include <memory>

struct git_index;
struct git_repository;

namespace reins {

/// Call before any function of libgit2. It loads the system's certificates as it starts, so it waits for its
/// first use.
void startLibGit2();

/// The repository that a workspace lies in. It is read through libgit2, because running git would run the
/// programs that the repository's configuration names. For one thread; its functions block.
class GitRepository
{
public:
    /// Nothing if there is none, or if it ignores the whole workspace.
    static std::optional<GitRepository> around(const Workspace &workspace);

    /// Absolute.
    [[nodiscard]] const QString &root() const { return m_root; }
    /// The workspace's path from the root with a slash at its end, or nothing if it is the root.
    [[nodiscard]] const QString &prefix() const { return m_prefix; }

    /// The branch, and then the workspace's changed files. Empty if the repository cannot be read.
    [[nodiscard]] QStringList status(qsizetype mostFiles) const;
    /// The user's own lists of what to ignore, the weakest first. They need not exist.
    [[nodiscard]] QStringList excludeFiles() const;
    /// Whether the index has this path from the root, or anything below it.
    [[nodiscard]] bool tracks(const QString &path) const;

private:
    [[nodiscard]] QString branchLine() const;

    QString m_root;
    QString m_prefix;
    /// Null when libgit2 cannot open it.
    std::shared_ptr<git_repository> m_repository;
    std::shared_ptr<git_index> m_index;
};

} // namespace reins
