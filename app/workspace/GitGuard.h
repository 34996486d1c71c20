#pragma once

#include <QHash>
#include <QSet>
#include <QStringList>

#include <stop_token>

namespace reins {

/// Git runs what a repository's hooks and configuration say, outside any sandbox, the next time that the user
/// calls it. This finds those places before code runs, and disarms the ones that the code has added. It
/// blocks.
class GitGuard
{
public:
    GitGuard() = default;
    /// For the repositories in and around a folder, but for those within the folders to pass over.
    GitGuard(QString folder, QSet<QString> toPassOver, const std::stop_token &stop);

    /// Absolute paths within the folder, with links resolved, that code must not change.
    [[nodiscard]] QStringList guardedPaths() const;

    /// Each with a path relative to the folder.
    struct Additions
    {
        QStringList repositories;
        /// What was renamed so that git does not use it.
        QStringList disarmed;
    };
    [[nodiscard]] Additions disarmAdditions() const;

    friend QDataStream &operator<<(QDataStream &stream, const GitGuard &guard);
    friend QDataStream &operator>>(QDataStream &stream, GitGuard &guard);

private:
    [[nodiscard]] QStringList findRepositories(const std::stop_token &stop) const;
    /// Of those and of the one around the folder, as far as they exist within it.
    [[nodiscard]] QStringList placesOf(const QStringList &repositories) const;
    [[nodiscard]] bool wasThere(const QString &path) const;

    QString m_folder;
    QSet<QString> m_toPassOver;
    QStringList m_guarded;
    /// Of the guarded paths, which keep theirs when a folder around them is moved.
    QSet<quint64> m_inodes;
};

/// The same places, for a command that changes one file. It reads a repository's settings again only when its
/// `.git` has changed.
class GitHooks
{
public:
    /// Whether git would run or obey the file at an absolute path, for a repository around it.
    bool include(const QString &path);

private:
    struct Known
    {
        QList<qint64> stamp;
        QStringList places;
    };

    QHash<QString, Known> m_repositories;
};

} // namespace reins
