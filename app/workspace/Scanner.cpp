#include "workspace/Scanner.h"

#include "util/PathBytes.h"
#include "util/Sha256.h"
#include "util/Tr.h"
#include "workspace/Git.h"
#include "workspace/Paths.h"
#include "workspace/Rebuildable.h"
#include "workspace/Stamp.h"
#include "workspace/Walk.h"
#include "workspace/WholeFile.h"

#include <QFileInfo>
#include <QSet>

#include <climits>
#include <ranges>

#include <fcntl.h>
#include <unistd.h>

namespace reins {

namespace {

QByteArrayView bytesOfStamp(const Stamp &stamp)
{
    return {reinterpret_cast<const char *>(stamp.data()), sizeof stamp};
}

bool hasStamp(const FileState &state, const std::optional<struct stat> &status)
{
    return status && QByteArrayView(state.stamp) == bytesOfStamp(stampOf(*status));
}

void readFileInto(FileChange &change, const QByteArray &path, const Scanner::Keeper &keep)
{
    // O_NONBLOCK, in case a pipe has taken the file's place.
    const int handle = open(path.constData(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    QFile file;
    if (handle < 0 || !file.open(handle, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle)
        || file.isSequential())
        return;
    if (const qint64 size = file.size(); size > FileChange::largestContent)
        change.state.hash = keep(file, change.kindBefore == FileState::Kind::File).value_or(QByteArray());
    else if (QByteArray bytes = file.read(size); file.error() == QFile::NoError)
        change.content = std::move(bytes);
}

std::optional<QByteArray> bytesOfLink(const QByteArray &path)
{
    std::array<char, PATH_MAX> target{};
    const ssize_t size = readlink(path.constData(), target.data(), target.size());
    return size < 0 ? std::nullopt : std::optional(QByteArray(target.data(), size));
}

/// Gives the file's size.
qint64 readPresentState(const QByteArray &path, FileChange &change, const Scanner::Keeper &keep)
{
    using Kind = FileState::Kind;
    FileState &state = change.state;
    struct stat status = {};
    if (lstat(path.constData(), &status) != 0) {
        state.kind = errno == EACCES || errno == EIO ? Kind::Skipped : Kind::Absent;
        return 0;
    }
    state.mode = int(status.st_mode & ALLPERMS);
    if (S_ISDIR(status.st_mode) || !changedThisTick(status))
        state.stamp = bytesOfStamp(stampOf(status)).toByteArray();

    if (S_ISREG(status.st_mode))
        readFileInto(change, path, keep);
    else if (S_ISLNK(status.st_mode))
        change.content = bytesOfLink(path);
    if (change.content)
        state.hash = Sha256::of(*change.content);
    if (state.hash.isEmpty())
        state.kind = S_ISDIR(status.st_mode) ? Kind::Folder : Kind::Skipped;
    else
        state.kind = S_ISLNK(status.st_mode) ? Kind::Link : Kind::File;
    return state.hasContent() ? status.st_size : 0;
}

/// Finds the files that have more names than a walk has met.
class HardLinks
{
public:
    void see(const QString &path, const struct stat &status)
    {
        if (!S_ISREG(status.st_mode) || status.st_nlink < 2)
            return;
        Names &names = m_files[{status.st_dev, status.st_ino}];
        names.count = status.st_nlink;
        names.met.append(path);
    }

    [[nodiscard]] QStringList linkedOutside() const
    {
        QStringList paths;
        for (const auto &[file, names] : m_files) {
            if (std::cmp_less(names.met.size(), names.count))
                paths += names.met;
        }
        return paths;
    }

private:
    struct Names
    {
        nlink_t count = 0;
        QStringList met;
    };

    std::map<std::pair<dev_t, ino_t>, Names> m_files;
};

} // namespace

Scanner::Scanner(QString root, Manifest known, const QStringList &borrowed, QSet<QString> moved)
    : m_root(std::move(root))
    , m_known(std::move(known))
    , m_borrowed(borrowed.begin(), borrowed.end())
    , m_moved(std::move(moved))
{
    for (auto entry = m_known.begin(); entry != m_known.end(); ++entry) {
        if (entry->kind != FileState::Kind::Skipped)
            continue;
        m_skipped.insert(entry.key());
        // There may be room for it by now.
        if (isUnchanged(m_root + u'/' + entry.key(), *entry))
            m_queue[entry.key()] = Finding::Unsure;
    }
}

bool Scanner::isUnchanged(const QString &path, const FileState &state)
{
    return hasStamp(state, statusOf(path));
}

bool Scanner::leavesAlone(const QString &folder)
{
    if (m_known.value(folder).kind == FileState::Kind::Folder)
        return false;
    if (m_borrowed.contains(folder)
        || (!m_moved.isEmpty() && m_moved.contains(identityOf(m_root + u'/' + folder))))
        return true;
    if (!looksRebuildable(m_root, folder))
        return false;
    if (!m_tracked.contains(folder))
        m_tracked.insert(folder, GitRepository::tracksAnythingIn(m_root + u'/' + folder));
    return !m_tracked.value(folder);
}

Result<> Scanner::scanAll(const std::stop_token &stop)
{
    QList<const FileState *> seen;
    seen.reserve(m_known.size());
    HardLinks links;
    m_walked = {};
    bool enters = true;
    const auto visit = [&](const WalkEntry &entry) {
        enters = entry.isFolder() && !entry.isGit() && !leavesAlone(entry.path);
        if (entry.isGit()) {
            m_walked.repositories.append(entry.path);
        } else if (entry.isFolder() && !enters) {
            m_walked.rebuildable.insert(entry.path);
        } else if (isDraft(entry)) {
            removeIfAbandoned(entry);
        } else {
            const std::optional<struct stat> status = entry.status();
            if (status)
                links.see(entry.path, *status);
            const auto known = m_known.constFind(entry.path);
            if (known != m_known.cend())
                seen.append(&*known);
            if (known == m_known.cend() || !hasStamp(*known, status))
                m_queue[entry.path] = Finding::Unsure;
        }
        return !stop.stop_requested();
    };
    m_unreadable = walkFolder(m_root, visit, [&enters] { return enters; });
    if (m_unreadable.contains(QString())) {
        return failure(
            Tr::tr("The workspace %1 has gone or cannot be read. Put it back, then resume.").arg(m_root));
    }
    for (const QString &path : m_walked.repositories + m_walked.rebuildable.values())
        m_walked.unscannedById.insert(identityOf(m_root + u'/' + path), path);
    m_walked.unscannedById.remove(QString());
    m_walked.linkedOutside = links.linkedOutside();
    // A walk that was cut short proves nothing about the paths that it did not reach.
    if (!stop.stop_requested())
        queueMissing(seen);
    return {};
}

Result<QList<FolderMove>> Scanner::scanAllForMoves()
{
    const QHash<QString, QString> before = m_walked.unscannedById;
    const QSet<QString> earlier = m_moved;
    m_moved.unite({before.keyBegin(), before.keyEnd()});
    const Result<> scanned = scanAll({});
    m_moved = earlier;
    if (!scanned)
        return failure(scanned.error());
    QList<FolderMove> moves;
    for (const auto &[id, from] : before.asKeyValueRange()) {
        const QString to = m_walked.unscannedById.value(id);
        const bool unmarked = m_walked.rebuildable.contains(to) && !earlier.contains(id)
                              && !m_borrowed.contains(to) && !looksRebuildable(m_root, to);
        if (!to.isEmpty() && (to != from || unmarked)) {
            moves.append({id, from, to});
            m_moved.insert(id);
        }
    }
    std::ranges::sort(moves, {}, &FolderMove::to);
    return moves;
}

bool Scanner::isUnentered(const QString &path) const
{
    return !m_walked.rebuildable.isEmpty()
           && std::ranges::any_of(foldersAbove(path), [this](const QString &folder) {
                  return m_walked.rebuildable.contains(folder);
              });
}

void Scanner::queueUnentered(const QString &path)
{
    m_queue[path] = isPlainlyWithin(m_root, path, LastLink::Keep) ? Finding::Unentered : Finding::Gone;
}

void Scanner::queueMissing(const QList<const FileState *> &seen)
{
    if (seen.size() == m_known.size())
        return;
    const QSet<const FileState *> present(seen.cbegin(), seen.cend());
    for (auto known = m_known.cbegin(); known != m_known.cend(); ++known) {
        const auto hidesIt = [&known](const QString &folder) { return isWithin(known.key(), folder); };
        if (present.contains(&*known) || std::ranges::any_of(m_unreadable, hidesIt))
            continue;
        if (isUnentered(known.key()))
            queueUnentered(known.key());
        else
            m_queue[known.key()] = Finding::Gone;
    }
}

void Scanner::scanUnentered(const QStringList &paths)
{
    for (const QString &path : paths) {
        if (isUnentered(path))
            queueUnentered(path);
    }
}

void Scanner::scanPath(const QString &path)
{
    for (const LastLink lastLink : {LastLink::Keep, LastLink::Follow}) {
        const Result<QString> relative = resolveWithin(m_root, path, lastLink);
        if (!relative || *relative == ".")
            continue;
        const auto status = statusOf(m_root + u'/' + *relative);
        queueWithParents(*relative, status && S_ISDIR(status->st_mode));
        for (const QString &name : otherNamesOf(m_root, *relative, status))
            queueWithParents(name, false);
        if (!status || !S_ISLNK(status->st_mode))
            return;
    }
}

void Scanner::queueWithParents(const QString &path, bool isFolder)
{
    const QStringList folders = foldersAbove(path);
    for (const QString &folder : folders | std::views::reverse) {
        if (leavesAlone(folder)) {
            m_queue[path] = Finding::Unentered;
            return;
        }
        m_queue[folder] = Finding::Unsure;
    }
    if (!isFolder || !leavesAlone(path))
        m_queue[path] = Finding::Unsure;
}

QList<FileChange> Scanner::takeChanges(const Keeper &keep, const std::stop_token &stop)
{
    // Small files are stored on the engine's thread, which must not be held up for long.
    constexpr qsizetype mostChanges = 1000;
    constexpr qint64 mostBytes = qint64{16} * 1024 * 1024;
    QList<FileChange> changes;
    for (qint64 bytesRead = 0; hasQueued() && bytesRead < mostBytes && changes.size() < mostChanges;) {
        const auto [path, finding] = *m_queue.begin();
        const FileState before = m_known.value(path);
        FileChange change{
            .path = path, .kindBefore = before.kind, .wasUnscanned = finding == Finding::Unentered};
        if (finding != Finding::Gone)
            bytesRead += readPresentState(pathToBytes(m_root + u'/' + path), change, keep);
        if (stop.stop_requested())
            break;
        m_queue.erase(m_queue.begin());
        if (remember(change, before))
            changes.append(std::move(change));
    }
    return changes;
}

bool Scanner::remember(const FileChange &change, const FileState &before)
{
    const FileState &state = change.state;
    if (state.kind == FileState::Kind::Absent)
        m_known.remove(change.path);
    else
        m_known.insert(change.path, state);
    if (state.kind == FileState::Kind::Skipped)
        m_skipped.insert(change.path);
    else
        m_skipped.erase(change.path);
    const bool unkeptChanged =
        state.kind == FileState::Kind::Skipped && !before.stamp.isEmpty() && state.stamp != before.stamp;
    return unkeptChanged || state.kind != before.kind || state.mode != before.mode
           || state.hash != before.hash;
}

ScanFindings Scanner::findings() const
{
    ScanFindings found = m_walked;
    found.unkept = m_unreadable;
    for (const QString &path : m_skipped) {
        if (const auto status = statusOf(m_root + u'/' + path); status && S_ISREG(status->st_mode))
            found.unkept.append(path);
    }
    found.unkept.sort();
    return found;
}

} // namespace reins
