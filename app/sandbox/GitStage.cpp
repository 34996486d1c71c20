#include "sandbox/GitStage.h"

#include "sandbox/GitView.h"
#include "util/PathBytes.h"
#include "util/System.h"
#include "util/Tr.h"
#include "workspace/FolderCopy.h"
#include "workspace/Git.h"
#include "workspace/GitObject.h"
#include "workspace/Walk.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QThread>

#include <cstdio>

#include <git2.h>
#include <unistd.h>

namespace reins {

namespace {

std::optional<QByteArray> bytesOfGitFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? std::optional(file.readAll()) : std::nullopt;
}

/// All that git changes in a repository, apart from its objects.
QHash<QString, QByteArray> smallFilesOf(const QString &git)
{
    static const QStringList folders{"refs",         "logs",         "info",     "worktrees",
                                     "rebase-merge", "rebase-apply", "sequencer"};
    QHash<QString, QByteArray> files;
    bool enters = false;
    walkFolder(
        git,
        [&](const WalkEntry &entry) {
            enters = folders.contains(entry.path.section(u'/', 0, 0));
            if (const auto bytes = entry.isFile() ? bytesOfGitFile(git + u'/' + entry.path) : std::nullopt)
                files.insert(entry.path, *bytes);
            return true;
        },
        [&enters] { return enters; });
    return files;
}

bool writeGitFile(const QString &path, const QByteArray &bytes)
{
    QFile file(path);
    return QDir().mkpath(path.section(u'/', 0, -2)) && file.open(QIODevice::NewOnly)
           && file.write(bytes) == bytes.size() && file.flush();
}

void removeGitFile(const QString &path)
{
    unlink(pathToBytes(path).constData());
}

/// A link could lead our reading or writing anywhere, and a pipe would hold it up.
QStringList oddEntriesIn(const QString &folder, bool deep)
{
    QStringList odd;
    walkFolder(
        folder,
        [&](const WalkEntry &entry) {
            if (!entry.isFile() && !entry.isFolder())
                odd.append(folder + u'/' + entry.path);
            return true;
        },
        [deep] { return deep; });
    return odd;
}

/// Each begins with its path. Git rewrites an index, without changing these, whenever it looks at the files.
QByteArrayList entriesOfIndex(const QString &file)
{
    const auto index = gitObject(git_index_free, git_index_open, pathToBytes(file).constData());
    QByteArrayList entries;
    for (std::size_t place = 0; index && place < git_index_entrycount(index.get()); ++place) {
        const git_index_entry *entry = git_index_get_byindex(index.get(), place);
        entries.append(QByteArray(entry->path) + ' ' + git_oid_tostr_s(&entry->id)
                       + QByteArray::number(entry->mode) + QByteArray::number(git_index_entry_stage(entry)));
    }
    return entries;
}

/// An editor's "git status" holds the lock of the index for a moment.
bool takeGitLock(const QString &lock, const QByteArray &bytes)
{
    for (int tries = 0; tries < 20 && statusOf(lock); ++tries)
        QThread::msleep(50);
    return writeGitFile(lock, bytes);
}

void removeEmptyFolders(const QString &folder)
{
    for (const QString &name : QDir(folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
        removeEmptyFolders(folder + u'/' + name);
    QDir().rmdir(folder);
}

struct ObjectImport
{
    git_odb *from = nullptr;
    git_odb *to = nullptr;
};

/// Each is hashed anew, so none can pass for another.
int importObject(const git_oid *id, void *payload)
{
    const auto &[from, to] = *static_cast<ObjectImport *>(payload);
    const auto object = gitObject(git_odb_object_free, git_odb_read, from, id);
    git_oid written;
    return object ? git_odb_write(&written, to, git_odb_object_data(object.get()),
                                  git_odb_object_size(object.get()), git_odb_object_type(object.get()))
                  : -1;
}

} // namespace

Result<GitStage> GitStage::make(const RepositoryPlaces &places, const QString &workspace,
                                const QString &folder)
{
    if (refsOf(places.top).isEmpty() || !isPlainlyWithin(places.common, "objects")
        || !oddEntriesIn(places.common + "/objects", false).isEmpty())
        return failure(Tr::tr("The repository %1 has a form that Reins cannot guard, so \"git\" access is "
                              "not enough for it.")
                           .arg(places.top));
    if (const QString hooks = hooksOutOfSight(places, workspace); !hooks.isEmpty())
        return failure(Tr::tr("The repository's hooks are in %1, which the sandbox hides, so git would skip "
                              "them. Ask for the access \"outside\".")
                           .arg(hooks));
    GitStage stage;
    stage.m_places = places;
    stage.m_workspace = workspace;
    stage.m_folder = folder;
    stage.m_real = smallFilesOf(places.common);
    bool written =
        QDir().mkpath(folder + "/refs")
        && writeGitFile(folder + "/objects/info/alternates", stage.objectsInSandbox().toUtf8() + '\n');
    for (const auto &[path, bytes] : stage.m_real.asKeyValueRange())
        written = written && writeGitFile(folder + u'/' + path, bytes);
    if (!written)
        return failure(Tr::tr("A copy of the repository cannot be written to %1.").arg(folder));
    const QString index = stage.ownPath("index");
    stage.m_indexEntries = entriesOfIndex(folder + u'/' + index);
    if (QFile copy(folder + u'/' + index); copy.exists()) {
        if (!isWithin(places.top, workspace))
            stage.m_marked = markOutside(copy.fileName(), QDir(places.top).relativeFilePath(workspace));
        // Git tells by its time which files it must compare again.
        if (copy.open(QIODevice::Append))
            copy.setFileTime(QFileInfo(places.common + u'/' + index).lastModified(),
                             QFileDevice::FileModificationTime);
    }
    stage.m_given = smallFilesOf(folder);
    return stage;
}

QString GitStage::objectsInSandbox() const
{
    return "/run/reins/objects/" + m_folder.section(u'/', -1);
}

QString GitStage::ownPath(const QString &name) const
{
    return QDir(m_places.common).relativeFilePath(m_places.own + u'/' + name);
}

void GitStage::addTo(SandboxLayout &layout) const
{
    const QString &common = m_places.common;
    layout.standIns.removeIf([&common](const Mount &mount) {
        return isWithin(mount.target, common) && mount.kind == Mount::Kind::ReadOnly;
    });
    layout.readOnly.removeIf([&common](const QString &path) { return isWithin(path, common); });
    layout.standIns.append({Mount::Kind::Writable, m_folder, common});
    layout.mounts.append({Mount::Kind::ReadOnly, common + "/objects", objectsInSandbox()});
    // The command then learns at once that a change to these would not be kept.
    for (const QString &name : QStringList{"config", "hooks", "modules"}) {
        if (isPlainlyWithin(common, name) && statusOf(common + u'/' + name))
            layout.readOnly.append(common + u'/' + name);
    }
}

bool GitStage::isBroughtOver(const QString &path) const
{
    static const QRegularExpression shared(R"(^(packed-refs|(logs/)?refs/.+)$)");
    static const QRegularExpression own(
        R"(^((logs/)?HEAD|(ORIG|FETCH|MERGE|CHERRY_PICK|REVERT)_HEAD|MERGE_MODE|AUTO_MERGE|(MERGE|SQUASH)_MSG|COMMIT_EDITMSG|index|sharedindex\.\w+)$)");
    const QString name = QDir(m_places.own).relativeFilePath(m_places.common + u'/' + path);
    return !path.endsWith(".lock") && (path.contains(shared) || name.contains(own));
}

Result<> GitStage::bringObjects() const
{
    QFile::remove(m_folder + "/objects/info/alternates");
    const auto from = gitObject(git_odb_free, git_odb_open, pathToBytes(m_folder + "/objects").constData());
    const auto to =
        gitObject(git_odb_free, git_odb_open, pathToBytes(m_places.common + "/objects").constData());
    ObjectImport import{from.get(), to.get()};
    if (statusOf(m_folder + "/objects/info/alternates") || !from || !to
        || git_odb_foreach(from.get(), importObject, &import) != 0)
        return failure(Tr::tr("Its new objects could not be stored."));
    if (!statusOf(m_folder + "/lfs/objects"))
        return {};
    const QString large = m_places.common + "/lfs/objects";
    if (!isPlainlyWithin(m_places.common, "lfs/objects") || !oddEntriesIn(large, true).isEmpty()
        || !QDir().mkpath(large))
        return failure(Tr::tr("Its files for Git LFS could not be stored."));
    return copyTree(m_folder + "/lfs/objects", large);
}

bool GitStage::isAsFound(const QString &path) const
{
    const QString real = m_places.common + u'/' + path;
    return bytesOfGitFile(real) == (m_real.contains(path) ? std::optional(m_real.value(path)) : std::nullopt)
           || (path == ownPath("index") && entriesOfIndex(real) == m_indexEntries);
}

/// It takes git's own locks, so that the user's git and this cannot both change a file.
Result<> GitStage::replace(const QStringList &paths, const Files &now) const
{
    const auto real = [this](const QString &path) { return QString(m_places.common + u'/' + path); };
    const auto isInTheWay = [&](const QString &gone) {
        return !now.contains(gone) && std::ranges::any_of(paths, [&](const QString &path) {
            return now.contains(path) && (path.startsWith(gone + u'/') || gone.startsWith(path + u'/'));
        });
    };
    QStringList locks;
    QStringList cleared;
    const auto tidy = qScopeGuard([&] {
        std::ranges::for_each(locks, removeGitFile);
        for (const QString &path : std::as_const(cleared)) {
            removeEmptyFolders(real(path));
            writeGitFile(real(path), m_real.value(path));
        }
    });
    // As when the branch "bug" becomes "bug/one".
    for (const QString &path : paths) {
        if (isInTheWay(path) && isPlainlyWithin(m_places.common, path) && isAsFound(path)
            && QFile::remove(real(path)))
            cleared.append(path);
    }
    for (const QString &path : paths) {
        if (cleared.contains(path))
            continue;
        if (!isPlainlyWithin(m_places.common, path) || !takeGitLock(real(path) + ".lock", now.value(path)))
            return failure(Tr::tr("%1 is locked, or cannot be written.").arg(real(path)));
        locks.append(real(path) + ".lock");
        removeEmptyFolders(real(path));
        if (!isAsFound(path) || QFileInfo(real(path)).isDir())
            return failure(Tr::tr("Someone else changed %1 meanwhile.").arg(real(path)));
    }
    for (const QString &path : paths) {
        if (QFile lock(real(path) + ".lock");
            now.contains(path) && lock.open(QIODevice::ReadOnly) && syncToDisk(lock)
            && std::rename(pathToBytes(lock.fileName()).constData(), pathToBytes(real(path)).constData())
                   == 0)
            locks.removeOne(lock.fileName());
        else if (now.contains(path))
            return failure(Tr::tr("%1 cannot be written.").arg(real(path)));
    }
    cleared.clear();
    // Only now, since a ref may have moved into packed-refs.
    for (const QString &path : paths) {
        if (!now.contains(path))
            removeGitFile(real(path));
    }
    return {};
}

bool GitStage::isMidway() const
{
    return std::ranges::any_of(QStringList{"rebase-merge", "rebase-apply", "sequencer", "BISECT_START"},
                               [this](const QString &name) {
                                   return statusOf(m_folder + u'/' + ownPath(name))
                                          && !statusOf(m_places.own + u'/' + name);
                               });
}

QStringList GitStage::abortCommand() const
{
    const QString inner =
        isWithin(m_places.top, m_workspace) ? QDir(m_workspace).relativeFilePath(m_places.top) : QString();
    return {
        "/bin/sh", "-c",
        R"(cd "./$0" && { git rebase --abort || git am --abort || git cherry-pick --abort || git bisect reset; })",
        inner};
}

QStringList GitStage::changedIn(const Files &now) const
{
    QStringList changed = now.keys() + m_given.keys();
    changed.removeDuplicates();
    changed.removeIf([&](const QString &path) {
        return now.contains(path) == m_given.contains(path) && now.value(path) == m_given.value(path);
    });
    // HEAD comes last, so that it never names a branch that is not there yet.
    std::ranges::sort(changed, {},
                      [](const QString &path) { return std::pair(path.endsWith("HEAD"), path); });
    return changed;
}

Result<> GitStage::bringRefsAndIndex(Files now) const
{
    static const QRegularExpression halfDone("(worktrees/[^/]+/)?(rebase-merge|rebase-apply|sequencer)/.*");
    static const QRegularExpression validHead(R"(^(ref: refs/\S+|[0-9a-f]{40})\n?\z)");
    QStringList changed = changedIn(now);
    if (changed.indexOf(halfDone) >= 0)
        return failure(Tr::tr("A rebase that is under way needs the access \"outside\"."));
    // Without it git would look for a repository elsewhere, such as among the workspace's files.
    if (!QString::fromUtf8(now.value(ownPath("HEAD"))).contains(validHead))
        return failure(Tr::tr("The command left no valid HEAD."));
    changed.removeIf([this](const QString &path) { return !isBroughtOver(path); });
    if (const QString index = ownPath("index"); changed.contains(index) && now.contains(index)) {
        const QString file = m_folder + u'/' + index;
        if (!unmark(file, m_marked))
            return failure(Tr::tr("The command left an index that cannot be read."));
        now.insert(index, bytesOfGitFile(file).value_or(QByteArray()));
        const auto outside =
            [prefix = QByteArray(pathToBytes(QDir(m_places.top).relativeFilePath(m_workspace)) + '/')](
                QByteArrayList entries) {
                entries.removeIf([&prefix](const QByteArray &entry) { return entry.startsWith(prefix); });
                return entries;
            };
        if (!isWithin(m_places.top, m_workspace) && outside(entriesOfIndex(file)) != outside(m_indexEntries))
            return failure(
                Tr::tr("They change files outside the workspace, which needs the access \"outside\"."));
    }
    return replace(changed, now);
}

/// The command may have taken work out of the files, as a stash does, so its commits must stay in reach.
QString GitStage::keepAside(const Files &now) const
{
    static const QRegularExpression commit(R"(^[0-9a-f]{40}\n?\z)");
    QStringList kept;
    for (const QString &path : changedIn(now)) {
        const QString id = QString::fromUtf8(now.value(path));
        const QString name = "refs/reins/" + id.left(10);
        if ((path.startsWith("refs/") || path == ownPath("HEAD")) && id.contains(commit)
            && moveRefs(m_places.top, {{.name = name, .after = id.trimmed()}}))
            kept.append(Tr::tr("Its %1 is kept as %2.").arg(path, name));
    }
    return kept.join(u' ');
}

GitStage::Outcome GitStage::bringOver()
{
    static const QRegularExpression worktree("worktrees/[^/]+/gitdir");
    std::ranges::for_each(oddEntriesIn(m_folder, true), removeGitFile);
    const Files now = smallFilesOf(m_folder);
    const QMap<QString, QString> before = refsOf(m_places.top);
    Result<> brought = bringObjects();
    if (brought)
        brought = bringRefsAndIndex(now);
    if (!brought)
        return {.problem = Tr::tr("Its changes to git were not kept, though those to files were. %1 %2")
                               .arg(brought.error(), keepAside(now))};

    Outcome outcome;
    if (changedIn(now).indexOf(worktree) >= 0)
        outcome.problem =
            Tr::tr("Its change to the worktrees was not kept. That needs the access \"outside\".");
    const QMap<QString, QString> after = refsOf(m_places.top);
    QStringList names = before.keys() + after.keys();
    names.removeDuplicates();
    for (const QString &name : std::as_const(names)) {
        if (before.value(name) != after.value(name))
            outcome.moves.append({QDir::cleanPath("./" + QDir(m_workspace).relativeFilePath(m_places.top)),
                                  name, before.value(name), after.value(name)});
    }
    return outcome;
}

} // namespace reins
