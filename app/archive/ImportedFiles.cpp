#include "archive/ImportedFiles.h"

#include "util/Tr.h"
#include "workspace/Restore.h"

#include <QJsonArray>

namespace reins {

namespace {

constexpr qsizetype longestImportedPath = 4096;

Result<> checkImportedPath(const QString &path)
{
    if (path.size() <= longestImportedPath && std::ranges::all_of(path.split(u'/'), isPlainName))
        return {};
    return failure(Tr::tr("The path “%1” leaves the workspace or enters a .git.").arg(path.left(200)));
}

/// It may climb as far as the root, and then only descend. After a name, which may be a link, there is no
/// telling where ".." leads.
bool linkStaysInside(const QString &path, const QByteArray &target)
{
    if (target.isEmpty() || target.startsWith('/') || target.size() > longestImportedPath)
        return false;
    QStringList names = QString::fromUtf8(target).split(u'/', Qt::SkipEmptyParts);
    names.removeAll(".");
    for (qsizetype depth = path.count(u'/'); depth > 0 && names.value(0) == ".."; --depth)
        names.removeFirst();
    return std::ranges::all_of(names, isPlainName);
}

/// The workspace as the snapshots build it up.
class ImportedTree
{
public:
    void apply(const StoredChange &change, qint64 size)
    {
        m_bytes -= m_entries.take(change.path).size;
        if (change.state.kind == FileState::Kind::Absent)
            return;
        m_entries.insert(change.path, {change.state.kind == FileState::Kind::Link, size});
        m_bytes += size;
        m_unchecked.append(change.path);
    }

    /// Only between steps: within one, a folder may be halfway to becoming a link.
    Result<> check()
    {
        constexpr qint64 mostBytes = qint64{1024} * 1024 * 1024;
        constexpr qsizetype mostPaths = 200'000;
        if (m_bytes > mostBytes || m_entries.size() > mostPaths)
            return failure(
                Tr::tr("Its workspace has more than 1 GiB, or more than %L1 files.").arg(mostPaths));
        for (const QString &path : std::exchange(m_unchecked, {})) {
            const auto below = std::as_const(m_entries).lowerBound(path + u'/');
            const bool hasBelow = below != m_entries.cend() && below.key().startsWith(path + u'/');
            if (const QString inner = hasBelow ? below.key() : path; passesThroughLink(inner))
                return failure(Tr::tr("The path “%1” passes through a link.").arg(inner.left(200)));
        }
        return {};
    }

private:
    struct Entry
    {
        bool link = false;
        qint64 size = 0;
    };

    [[nodiscard]] bool passesThroughLink(const QString &path) const
    {
        for (qsizetype slash = path.indexOf(u'/'); slash > 0; slash = path.indexOf(u'/', slash + 1)) {
            if (m_entries.value(path.left(slash)).link)
                return m_entries.contains(path);
        }
        return false;
    }

    QMap<QString, Entry> m_entries;
    QStringList m_unchecked;
    qint64 m_bytes = 0;
};

/// The window opens the paths that an event lists.
Result<> checkListedPaths(const StoredEvent &event)
{
    for (const QJsonValue change : event.data.object().value("changes").toArray()) {
        if (Result<> checked = checkImportedPath(change["path"].toString()); !checked)
            return checked;
    }
    return {};
}

/// No set-user-id bit, nothing that others can write, and nothing that its owner cannot read or remove.
int safeModeOf(const FileState &state)
{
    if (state.kind == FileState::Kind::File)
        return (state.mode & 0755) | 0400;
    return state.kind == FileState::Kind::Folder ? (state.mode & 0755) | 0700 : state.mode & 0777;
}

} // namespace

Result<QStringList> confineFiles(ExportBundle &bundle)
{
    QStringList leftOut;
    for (const StoredChange &change : std::as_const(bundle.run.changes)) {
        if (const Result<> checked = checkImportedPath(change.path); !checked)
            return failure(checked.error());
    }
    ImportedTree tree;
    auto change = bundle.run.changes.begin();
    for (const StoredEvent &event : std::as_const(bundle.run.events)) {
        for (; change != bundle.run.changes.end() && change->seq <= event.seq; ++change) {
            FileState &state = change->state;
            const QByteArray content = bundle.blobs.value(state.hash);
            tree.apply(*change, content.size());
            state.mode = safeModeOf(state);
            if (state.kind == FileState::Kind::Link && !linkStaysInside(change->path, content)) {
                state = {};
                leftOut.append(change->path);
            }
        }
        Result<> checked = checkListedPaths(event);
        if (checked
            && (event.type == EventType::Checkpoint || event.seq == bundle.run.events.constLast().seq))
            checked = tree.check();
        if (!checked)
            return failure(checked.error());
    }
    leftOut.removeDuplicates();
    return leftOut;
}

Result<> unpackFiles(const ExportBundle &bundle, const QString &folder)
{
    Manifest files = filesAt(bundle.run.changes);
    files.removeIf([](const Manifest::iterator &file) { return file->kind == FileState::Kind::Skipped; });
    const QMap<QString, QString> problems =
        restorePaths(folder, files, {[&bundle](const QByteArray &hash) { return bundle.blobs.value(hash); }});
    return problems.isEmpty() ? Result<>() : failure(problems.first());
}

} // namespace reins
