#pragma once

#include "workspace/Workspace.h"

#include <functional>
#include <memory>

struct git_index;
struct git_repository;

namespace reins {

/// Call before any function of libgit2. It loads the system's certificates as it starts, so it waits for its
/// first use.
void startLibGit2();

/// `core.hooksPath`, from a repository's configuration file or else the user's own. Empty if it is not set.
QString configuredHooksPath(const QString &configFile);
/// The files that a configuration file includes, on any condition, as it spells them.
QStringList includedConfigFiles(const QString &configFile);
/// Copies a configuration file without the settings that `keep` refuses. Gives how many those were, or
/// nothing if the file cannot be read or written.
std::optional<int> filterGitConfig(const QString &from, const QString &to,
                                   const std::function<bool(const QString &key)> &keep);

/// Removes `core.worktree`, by which a copy of a repository would work on the original's files.
void forgetWorkTree(const QString &configFile);

/// The repository that a workspace lies in. It is read through libgit2, because running git would run the
/// programs that the repository's configuration names. For one thread; its functions block.
class GitRepository
{
public:
    /// Nothing if there is none, or if it ignores the whole workspace.
    static std::optional<GitRepository> around(const Workspace &workspace);
    /// Whether the nearest repository around a folder has any of its files in its index.
    static bool tracksAnythingIn(const QString &folder);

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
