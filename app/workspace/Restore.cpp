#include "workspace/Restore.h"

#include "util/PathBytes.h"
#include "util/Sha256.h"
#include "util/Tr.h"
#include "workspace/WholeFile.h"

#include <QFile>

#include <filesystem>
#include <optional>

namespace reins {

namespace {

namespace fs = std::filesystem;

bool staysInWorkspace(const QString &root, const QString &path)
{
    fs::path parent = pathToBytes(root).toStdString();
    for (const QString &name : path.split('/')) {
        if (!isPlainName(name) || fs::is_symlink(parent))
            return false;
        parent /= pathToBytes(name).toStdString();
    }
    return true;
}

/// Lets its owner change a read-only folder for a while.
class WritableFolder
{
public:
    explicit WritableFolder(fs::path folder)
        : m_folder(std::move(folder))
    {
        const fs::file_status status = fs::symlink_status(m_folder);
        if (fs::is_directory(status)
            && (status.permissions() & fs::perms::owner_all) != fs::perms::owner_all) {
            fs::permissions(m_folder, fs::perms::owner_all, fs::perm_options::add);
            m_before = status.permissions();
        }
    }
    ~WritableFolder()
    {
        std::error_code ignored;
        if (m_before)
            fs::permissions(m_folder, *m_before, ignored);
    }
    Q_DISABLE_COPY_MOVE(WritableFolder)

private:
    fs::path m_folder;
    std::optional<fs::perms> m_before;
};

QByteArray soundContent(const ContentSource &source, const FileState &state)
{
    QByteArray content = source.read(state.hash);
    if (Sha256::of(content) != state.hash)
        throw std::runtime_error(Tr::tr("the journal has no sound copy of it.").toStdString());
    return content;
}

void putBack(const fs::path &target, const QString &path, const FileState &state, const ContentSource &source)
{
    using Kind = FileState::Kind;
    const bool streamed = state.kind == Kind::File && source.copy;
    const QByteArray content = state.hasContent() && !streamed ? soundContent(source, state) : QByteArray();
    const fs::file_status now = fs::symlink_status(target);
    const bool sameKind = (state.kind == Kind::File && fs::is_regular_file(now))
                          || (state.kind == Kind::Folder && fs::is_directory(now));
    if (fs::exists(now) && !sameKind)
        fs::remove(target);
    if (state.kind == Kind::Absent)
        return;
    fs::create_directories(state.kind == Kind::Folder ? target : target.parent_path());
    if (state.kind == Kind::Link) {
        fs::create_symlink(content.toStdString(), target);
        return;
    }
    if (state.kind == Kind::File) {
        const QString name = pathFromBytes(target.c_str());
        const WriteMode manner{.mode = state.mode, .synced = false};
        const Result<> written = streamed
                                     ? fillWholeFile(name, std::bind_front(source.copy, path, state), manner)
                                     : writeWholeFile(name, content, manner);
        if (!written)
            throw std::runtime_error(written.error().toStdString());
    }
    fs::permissions(target, static_cast<fs::perms>(state.mode));
}

Result<> changePath(const QString &root, const QString &path,
                    const std::function<void(const fs::path &)> &change)
{
    try {
        if (!staysInWorkspace(root, path))
            return failure(
                Tr::tr("%1: the path now leads through a link or out of the workspace.").arg(path));
        const fs::path target = pathToBytes(root + '/' + path).toStdString();
        const WritableFolder parent(target.parent_path());
        change(target);
        return {};
    } catch (const fs::filesystem_error &error) {
        return failure(path + ": " + QString::fromStdString(error.code().message()));
    } catch (const std::runtime_error &error) {
        return failure(path + ": " + QString::fromUtf8(error.what()));
    }
}

} // namespace

QMap<QString, QString> restorePaths(const QString &root, const Manifest &wanted, const ContentSource &source)
{
    QStringList sorted = wanted.keys();
    sorted.sort();
    // What is inside a folder goes before the folder does, and comes back after it.
    QStringList ordered;
    for (const QString &path : std::as_const(sorted)) {
        if (wanted[path].kind == FileState::Kind::Absent)
            ordered.prepend(path);
        else
            ordered.append(path);
    }
    QMap<QString, QString> problems;
    for (const QString &path : std::as_const(ordered)) {
        const FileState state = wanted[path];
        const Result<> restored = state.kind == FileState::Kind::Skipped
                                      ? failure(Tr::tr("%1: no copy was kept, since it could not be read, "
                                                       "did not fit on the disk or was no ordinary file.")
                                                    .arg(path))
                                      : changePath(root, path, [&](const fs::path &target) {
                                            putBack(target, path, state, source);
                                        });
        if (!restored)
            problems.insert(path, restored.error());
    }
    return problems;
}

Result<> moveWithin(const QString &root, const QString &from, const QString &to)
{
    const auto isGit = [](const QString &path) { return path.section(u'/', -1) == ".git"; };
    // Only the way to a `.git` can be checked, since no other path may name one.
    const QString checked = isGit(from) && isGit(to) ? QString(to.chopped(3) + "other") : to;
    const Result<> moved = changePath(root, checked, [&](const fs::path &beside) {
        const fs::path source = pathToBytes(root + u'/' + from).toStdString();
        const fs::path target = pathToBytes(root + u'/' + to).toStdString();
        if (fs::exists(fs::symlink_status(target)))
            throw std::runtime_error(
                Tr::tr("%1 cannot be moved back, since something else is there.").arg(from).toStdString());
        fs::create_directories(beside.parent_path());
        const WritableFolder leaving(source.parent_path());
        fs::rename(source, target);
    });
    return moved ? moved : failure(to + moved.error().sliced(checked.size()));
}

bool isPlainName(const QString &name)
{
    return !name.isEmpty() && name != "." && name != ".." && name.compare(".git", Qt::CaseInsensitive) != 0
           && !name.contains(QChar::Null);
}

} // namespace reins
