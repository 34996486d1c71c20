#include "workspace/GitGuard.h"

#include "util/PathBytes.h"
#include "workspace/Git.h"
#include "workspace/Rebuildable.h"

#include <QDataStream>
#include <QRegularExpression>

#include <filesystem>
#include <fstream>

#include <unistd.h>

namespace reins {

namespace {

QString resolvedFrom(const QString &base, const QString &path)
{
    return realPath(path, base).value_or(QString());
}

bool isOfKind(const QString &path, mode_t kind)
{
    const auto status = statusOf(path);
    return status && (status->st_mode & S_IFMT) == kind;
}

/// Where a file such as `commondir` leads. Empty if there is no such file.
QString pointedAtBy(const QString &file)
{
    std::array<char, 4096> line{};
    if (!isOfKind(resolvedFrom("/", file), S_IFREG))
        return {};
    std::ifstream(pathToBytes(file).constData()).getline(line.data(), line.size());
    return resolvedFrom(file.section(u'/', 0, -2), pathFromBytes(line.data()).remove("gitdir:").trimmed());
}

/// As a bare repository is, or a submodule's folder in a `.git`.
bool isGitFolder(const QString &path)
{
    return statusOf(path + "/HEAD") && (statusOf(path + "/objects") || statusOf(path + "/commondir"));
}

bool isBare(const QString &git)
{
    return !git.endsWith("/.git");
}

QStringList entriesIn(const QString &folder)
{
    QStringList paths;
    walkFolder(
        folder,
        [&](const WalkEntry &entry) {
            paths.append(folder + u'/' + entry.path);
            return true;
        },
        [] { return false; });
    return paths;
}

/// With links resolved, and with all that it includes in turn.
void addConfigFiles(QStringList &files, const QString &config)
{
    const QString real = resolvedFrom("/", config);
    if (files.contains(real))
        return;
    files.append(real);
    for (const QString &included : isOfKind(real, S_IFREG) ? includedConfigFiles(real) : QStringList()) {
        if (const Result<QString> path = realPath(included, config.section(u'/', 0, -2), LastLink::Keep))
            addConfigFiles(files, *path);
    }
}

/// A `.git`, the folders that it leads to, its configuration, and the hooks with their other names. They need
/// not exist.
QStringList placesOfRepository(const QString &git)
{
    // A push must still be able to write to it.
    if (isBare(git))
        return {git + "/hooks", git + "/config"};
    const QString pointed = pointedAtBy(git);
    const QString own = pointed.isEmpty() ? resolvedFrom("/", git) : pointed;
    const QString shared = pointedAtBy(own + "/commondir");
    const QString common = shared.isEmpty() ? own : shared;
    const QString config = resolvedFrom(common, "config");
    const QString configured = isOfKind(config, S_IFREG) ? configuredHooksPath(config) : QString();
    const QString top = git.section(u'/', 0, -2);
    QString hooks = configured.isEmpty() ? resolvedFrom(common, "hooks") : resolvedFrom(top, configured);
    // The hooks that husky generates run the scripts in the folder above them.
    if (hooks.endsWith("/_"))
        hooks.chop(2);
    QStringList places;
    addConfigFiles(places, common + "/config");
    places.removeIf([&common](const QString &file) { return isWithin(file, common); });
    places << resolvedFrom("/", git) << own << common << hooks;
    for (const QString &hook : hooks == top ? QStringList() : entriesIn(hooks)) {
        const auto status = statusOf(hook);
        if (status && S_ISLNK(status->st_mode))
            places.append(resolvedFrom("/", hook));
        for (const QString &name : otherNamesOf(top, {}, status))
            places.append(top + u'/' + name);
    }
    places.removeIf([&top](const QString &place) { return place.isEmpty() || isWithin(top, place); });
    places.removeDuplicates();
    return places;
}

QStringList repositoriesAround(const QString &path)
{
    QStringList found;
    for (const QString &folder : foldersAbove(path)) {
        if (statusOf(folder + "/.git"))
            found.append(folder + "/.git");
        else if (isGitFolder(folder))
            found.append(folder);
    }
    return found;
}

/// Gives the new path, or nothing.
QString setAside(const QString &path)
{
    namespace fs = std::filesystem;
    QString aside = path + ".disarmed";
    for (int number = 2; statusOf(aside); ++number)
        aside = path + ".disarmed-" + QString::number(number);
    const fs::path from = pathToBytes(path).toStdString();
    std::error_code error;
    fs::permissions(from.parent_path(), fs::perms::owner_all, fs::perm_options::add, error);
    fs::rename(from, pathToBytes(aside).toStdString(), error);
    return error ? QString() : aside;
}

/// What `git init` and `git clone` write, and who the user is. Dozens of other settings name a program.
bool runsNothing(const QString &key)
{
    static const QRegularExpression harmless(
        R"(^(?:core\.(?:repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|autocrlf))"
        R"(|extensions\.(?:objectformat|refstorage)|user\.(?:name|email)|init\.defaultbranch)"
        R"(|remote\..+\.(?:url|fetch|tagopt|promisor|partialclonefilter)|branch\..+\.(?:remote|merge))"
        R"(|submodule\.(?:active|.+\.(?:url|active)))$)");
    return key.contains(harmless);
}

bool disarmConfig(const QString &config, bool isSubmodule)
{
    const bool isFile = isOfKind(config, S_IFREG);
    const QString original = setAside(config);
    const auto keep = [isSubmodule](const QString &key) {
        return runsNothing(key) || (isSubmodule && key == "core.worktree");
    };
    if (original.isEmpty() || !isFile || filterGitConfig(original, config, keep) != 0)
        return !original.isEmpty();
    // Only what libgit2 understood is left, so git cannot read more into it.
    unlink(pathToBytes(original).constData());
    return false;
}

/// `top` is the repository, and `git` is that or a folder within it. Gives what it has set aside.
QStringList disarmGitFolder(const QString &git, const QString &top)
{
    const QString shared = pointedAtBy(git + "/commondir");
    if (!isOfKind(git, S_IFDIR) || (statusOf(git + "/commondir") && shared != top)
        || statusOf(git + "/rebase-merge"))
        return setAside(git).isEmpty() ? QStringList() : QStringList{git};
    QStringList disarmed;
    if (statusOf(git + "/config") && disarmConfig(git + "/config", git != top))
        disarmed.append(git + "/config");
    const QString hooks = git + "/hooks";
    const auto isHook = [](const QString &path) { return !path.endsWith(".sample"); };
    const bool isPlain = access(pathToBytes(hooks).constData(), R_OK) == 0 && isOfKind(hooks, S_IFDIR);
    if (statusOf(hooks) && (!isPlain || std::ranges::any_of(entriesIn(hooks), isHook))
        && !setAside(hooks).isEmpty())
        disarmed.append(hooks);
    return disarmed;
}

/// Its submodules have hooks and settings of their own.
QStringList disarmRepository(const QString &top)
{
    QStringList disarmed = disarmGitFolder(top, top);
    QStringList inner;
    walkFolder(top, [&](const WalkEntry &entry) {
        if (entry.path.endsWith("/HEAD") && isGitFolder(top + u'/' + entry.path.chopped(5)))
            inner.append(top + u'/' + entry.path.chopped(5));
        return true;
    });
    for (const QString &git : std::as_const(inner))
        disarmed += disarmGitFolder(git, top);
    return disarmed;
}

} // namespace

GitGuard::GitGuard(QString folder, QSet<QString> toPassOver, const std::stop_token &stop)
    : m_folder(std::move(folder))
    , m_toPassOver(std::move(toPassOver))
{
    const QStringList repositories = findRepositories(stop);
    m_guarded = placesOf(repositories);
    for (const QString &path : repositories + m_guarded) {
        if (const auto status = statusOf(path))
            m_inodes.insert(status->st_ino);
    }
}

QStringList GitGuard::findRepositories(const std::stop_token &stop) const
{
    QStringList found;
    bool enters = true;
    walkFolder(
        m_folder,
        [&](const WalkEntry &entry) {
            enters = entry.isFolder() && !m_toPassOver.contains(entry.path);
            if (entry.isGit())
                found.append(m_folder + u'/' + entry.path);
            else if (entry.path.endsWith("/HEAD") && isGitFolder(m_folder + u'/' + entry.path.chopped(5)))
                found.append(m_folder + u'/' + entry.path.chopped(5));
            return !stop.stop_requested();
        },
        [&enters] { return enters; });
    return found;
}

QStringList GitGuard::placesOf(const QStringList &repositories) const
{
    QStringList places;
    for (const QString &git : repositories + repositoriesAround(m_folder))
        places += placesOfRepository(git);
    places.removeIf([this](const QString &path) {
        return path == m_folder || !isWithin(path, m_folder) || !statusOf(path);
    });
    places.removeDuplicates();
    return places;
}

QStringList GitGuard::guardedPaths() const
{
    QStringList outermost = m_guarded;
    outermost.removeIf([all = QSet<QString>(m_guarded.begin(), m_guarded.end())](const QString &path) {
        return std::ranges::any_of(foldersAbove(path),
                                   [&all](const QString &folder) { return all.contains(folder); });
    });
    return outermost;
}

bool GitGuard::wasThere(const QString &path) const
{
    const auto status = statusOf(path);
    return status && m_inodes.contains(status->st_ino);
}

GitGuard::Additions GitGuard::disarmAdditions() const
{
    Additions added;
    const QStringList repositories = findRepositories({});
    for (const QString &git : repositories) {
        if (wasThere(git))
            continue;
        if (!isBare(git))
            added.repositories.append(git);
        // The settings of a worktree or a submodule lie in another `.git`, which is guarded or disarmed too.
        if (!pointedAtBy(git).contains("/.git/"))
            added.disarmed += disarmRepository(git);
    }
    for (const QString &place : placesOf(repositories)) {
        const QString folder = place.section(u'/', 0, -2);
        if (wasThere(place) || place.split(u'/').contains(".git")
            || (repositories.contains(folder) && !wasThere(folder)))
            continue;
        if (place.endsWith("/config") ? disarmConfig(place, false) : !setAside(place).isEmpty())
            added.disarmed.append(place);
    }
    for (QStringList *paths : {&added.repositories, &added.disarmed}) {
        for (QString &path : *paths)
            path.remove(0, m_folder.size() + 1);
    }
    return added;
}

QDataStream &operator<<(QDataStream &stream, const GitGuard &guard)
{
    return stream << guard.m_folder << guard.m_toPassOver << guard.m_guarded << guard.m_inodes;
}

QDataStream &operator>>(QDataStream &stream, GitGuard &guard)
{
    return stream >> guard.m_folder >> guard.m_toPassOver >> guard.m_guarded >> guard.m_inodes;
}

bool GitHooks::include(const QString &path)
{
    for (const QString &git : repositoriesAround(path)) {
        QList<qint64> stamp;
        for (const QString &part : QStringList{git, git + "/config", git + "/hooks"}) {
            if (const auto status = statusOf(part))
                stamp << status->st_ctim.tv_sec << status->st_ctim.tv_nsec;
        }
        Known &known = m_repositories[git];
        // A worktree's settings lie elsewhere.
        if (known.stamp != stamp || stamp.size() <= 2)
            known = {stamp, placesOfRepository(git)};
        if (std::ranges::any_of(known.places,
                                [&path](const QString &place) { return isWithin(path, place); }))
            return true;
    }
    return false;
}

} // namespace reins
