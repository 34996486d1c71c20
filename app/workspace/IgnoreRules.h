#pragma once

#include "workspace/Git.h"

#include <QHash>
#include <QRegularExpression>

namespace reins {

/// What git would ignore in a workspace, whether or not it is in a repository. libgit2's own test is not
/// used: it reads every .gitignore again for each path, and drops a `!` rule that overrides another file's.
class IgnoreRules
{
public:
    explicit IgnoreRules(const Workspace &workspace);

    /// The path is relative to the workspace. All in an ignored folder is ignored, unless git tracks it.
    bool ignores(const QString &path, bool isFolder);

private:
    /// Several rules as one expression, which has a group for each, the strongest first.
    struct RuleSet
    {
        QRegularExpression expression;
        QList<bool> ignores;
    };

    static QList<RuleSet> read(const QString &file);
    static std::optional<bool> verdictOf(const QList<RuleSet> &rules, const QString &path, bool isFolder);
    /// These take paths from the repository's root.
    bool matches(const QString &path, bool isFolder);
    const QList<RuleSet> &rulesOf(const QString &folder);

    std::optional<GitRepository> m_repository;
    QString m_root;
    QString m_prefix;
    QList<RuleSet> m_excludes;
    QHash<QString, QList<RuleSet>> m_rules;
    QHash<QString, bool> m_folders;
};

} // namespace reins
