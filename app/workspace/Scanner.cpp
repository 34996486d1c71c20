#include "workspace/Scanner.h"

#include "util/Tr.h"
#include "workspace/Paths.h"
#include "workspace/Walk.h"
#include "workspace/WholeFile.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSet>

#include <chrono>
#include <climits>

#include <fcntl.h>
#include <unistd.h>

namespace reins {

namespace {

using Stamp = std::array<qint64, 5>;

qint64 nanosecondsOf(const timespec &time)
{
    // Unsigned, since a file may claim a date whose nanoseconds overflow.
    return qint64((quint64(time.tv_sec) * std::nano::den) + quint64(time.tv_nsec));
}

Stamp stampOf(const struct stat &status)
{
    // A folder's times follow its entries, which have stamps of their own.
    return S_ISDIR(status.st_mode) ? Stamp{status.st_mode}
                                   : Stamp{status.st_mode, status.st_size, qint64(status.st_ino),
                                           nanosecondsOf(status.st_mtim), nanosecondsOf(status.st_ctim)};
}

QByteArrayView bytesOfStamp(const Stamp &stamp)
{
    return {reinterpret_cast<const char *>(stamp.data()), sizeof stamp};
}

/// File times advance in ticks, so a file changed just now can change again and keep its stamp.
bool changedThisTick(const struct stat &status)
{
    using namespace std::chrono;
    const milliseconds tick = status.st_ctim.tv_nsec == 0 ? 2100ms : 50ms;
    return system_clock::now().time_since_epoch() - nanoseconds(nanosecondsOf(status.st_ctim)) < tick;
}

std::optional<QByteArray> bytesOfFile(const QByteArray &path)
{
    // O_NONBLOCK, in case a pipe has taken the file's place.
    const int handle = open(path.constData(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    QFile file;
    if (handle < 0 || !file.open(handle, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle))
        return {};
    const qint64 size = file.size();
    if (file.isSequential() || size > Scanner::largestFile)
        return {};
    QByteArray bytes = file.read(size);
    return file.error() == QFile::NoError ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<QByteArray> bytesOfLink(const QByteArray &path)
{
    std::array<char, PATH_MAX> target{};
    const ssize_t size = readlink(path.constData(), target.data(), target.size());
    return size < 0 ? std::nullopt : std::optional(QByteArray(target.data(), size));
}

void readPresentState(const QByteArray &path, FileChange &change)
{
    using Kind = FileState::Kind;
    FileState &state = change.state;
    struct stat status = {};
    if (lstat(path.constData(), &status) != 0) {
        state.kind = errno == EACCES || errno == EIO ? Kind::Skipped : Kind::Absent;
        return;
    }
    state.mode = int(status.st_mode & ALLPERMS);
    if (S_ISDIR(status.st_mode) || !changedThisTick(status))
        state.stamp = bytesOfStamp(stampOf(status)).toByteArray();

    std::optional<QByteArray> bytes;
    if (S_ISREG(status.st_mode))
        bytes = bytesOfFile(path);
    else if (S_ISLNK(status.st_mode))
        bytes = bytesOfLink(path);
    if (!bytes) {
        state.kind = S_ISDIR(status.st_mode) ? Kind::Folder : Kind::Skipped;
        return;
    }
    state.kind = S_ISLNK(status.st_mode) ? Kind::Link : Kind::File;
    state.hash = QCryptographicHash::hash(*bytes, QCryptographicHash::Sha256);
    change.content = std::move(*bytes);
}

} // namespace

Scanner::Scanner(QString root, Manifest known)
    : m_root(std::move(root))
    , m_known(std::move(known))
{
    for (auto entry = m_known.cbegin(); entry != m_known.cend(); ++entry) {
        if (entry->kind == FileState::Kind::Skipped)
            m_skipped.insert(entry.key());
    }
}

Result<> Scanner::scanAll(const std::stop_token &stop)
{
    QList<const FileState *> seen;
    seen.reserve(m_known.size());
    const QStringList unreadable = walkFolder(m_root, [&](const WalkEntry &entry) {
        if (entry.isGit())
            return true;
        if (isDraft(entry)) {
            removeIfAbandoned(entry);
            return true;
        }
        const auto known = m_known.constFind(entry.path);
        if (known != m_known.cend()) {
            seen.append(&*known);
            struct stat status = {};
            if (fstatat(entry.folder, entry.name.constData(), &status, AT_SYMLINK_NOFOLLOW) == 0
                && QByteArrayView(known->stamp) == bytesOfStamp(stampOf(status)))
                return !stop.stop_requested();
        }
        const bool unnameable = entry.path.contains(QChar::ReplacementCharacter);
        m_queue[entry.path] = unnameable ? Finding::Unnameable : Finding::Unsure;
        return !stop.stop_requested();
    });
    if (unreadable.contains(QString())) {
        return failure(
            Tr::tr("The workspace %1 has gone or cannot be read. Put it back, then resume.").arg(m_root));
    }
    // A walk that was cut short proves nothing about the paths that it did not reach.
    if (!stop.stop_requested())
        queueMissing(seen, unreadable);
    return {};
}

void Scanner::queueMissing(const QList<const FileState *> &seen, const QStringList &unreadable)
{
    const QSet<const FileState *> present(seen.cbegin(), seen.cend());
    if (present.size() == m_known.size())
        return;
    for (auto known = m_known.cbegin(); known != m_known.cend(); ++known) {
        const auto hidesIt = [&known](const QString &folder) { return isWithin(known.key(), folder); };
        if (!present.contains(&*known) && std::ranges::none_of(unreadable, hidesIt))
            m_queue[known.key()] = Finding::Gone;
    }
}

void Scanner::scanPath(const QString &path)
{
    for (const LastLink lastLink : {LastLink::Keep, LastLink::Follow}) {
        const Result<QString> relative = resolveWithin(m_root, path, lastLink);
        if (!relative || *relative == ".")
            continue;
        queueWithParents(*relative);
        if (!QFileInfo(m_root + u'/' + *relative).isSymbolicLink())
            return;
    }
}

void Scanner::queueWithParents(QString path)
{
    for (; !path.isEmpty(); path.truncate(path.lastIndexOf(u'/')))
        m_queue[path] = Finding::Unsure;
}

QList<FileChange> Scanner::takeChanges()
{
    constexpr qsizetype batchBytes = 16LL * 1024 * 1024;
    QList<FileChange> changes;
    for (qsizetype bytesRead = 0; hasQueued() && bytesRead < batchBytes;) {
        const auto queued = m_queue.extract(m_queue.begin());
        const FileState before = m_known.value(queued.key());
        FileChange change{.path = queued.key(), .kindBefore = before.kind};
        FileState &state = change.state;
        if (queued.mapped() != Finding::Gone)
            readPresentState(QFile::encodeName(m_root + u'/' + change.path), change);
        if (queued.mapped() == Finding::Unnameable && state.kind == FileState::Kind::Absent)
            state.kind = FileState::Kind::Skipped;
        bytesRead += change.content.size();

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
        if (unkeptChanged || state.kind != before.kind || state.mode != before.mode
            || state.hash != before.hash)
            changes.append(std::move(change));
    }
    return changes;
}

bool Scanner::hasQueued() const
{
    return !m_queue.empty();
}

QStringList Scanner::skippedFiles() const
{
    QStringList paths;
    for (const QString &path : m_skipped) {
        if (QFileInfo(m_root + u'/' + path).isFile())
            paths.append(path);
    }
    return paths;
}

} // namespace reins
