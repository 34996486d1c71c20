#include "workspace/Restore.h"

#include "util/Tr.h"
#include "workspace/WholeFile.h"

#include <QCryptographicHash>
#include <QFile>

#include <filesystem>
#include <optional>

namespace reins {

namespace {

namespace fs = std::filesystem;

bool staysInWorkspace(const QString &root, const QString &path)
{
    fs::path parent = QFile::encodeName(root).toStdString();
    for (const QString &name : path.split('/')) {
        if (!isPlainName(name) || fs::is_symlink(parent))
            return false;
        parent /= QFile::encodeName(name).toStdString();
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

void writeRestored(const fs::path &target, const QByteArray &content, int mode)
{
    const Result<> written =
        writeWholeFile(QFile::decodeName(target.c_str()), content, {.mode = mode, .synced = false});
    if (!written)
        throw std::runtime_error(written.error().toStdString());
}

void putBack(const fs::path &target, const FileState &state, const QByteArray &content)
{
    using Kind = FileState::Kind;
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
    if (state.kind == Kind::File)
        writeRestored(target, content, state.mode);
    fs::permissions(target, static_cast<fs::perms>(state.mode));
}

} // namespace

Result<> restorePath(const QString &root, const QString &path, const FileState &state,
                     const QByteArray &content)
{
    try {
        if (!staysInWorkspace(root, path))
            return failure(
                Tr::tr("%1: the path now leads through a link or out of the workspace.").arg(path));
        if (state.kind == FileState::Kind::Skipped)
            return failure(
                Tr::tr("%1: no copy was kept, since it was too large or no ordinary file.").arg(path));
        const fs::path target = QFile::encodeName(root + '/' + path).toStdString();
        const WritableFolder parent(target.parent_path());
        putBack(target, state, content);
        return {};
    } catch (const fs::filesystem_error &error) {
        return failure(path + ": " + QString::fromStdString(error.code().message()));
    } catch (const std::runtime_error &error) {
        return failure(path + ": " + QString::fromUtf8(error.what()));
    }
}

QMap<QString, QString> restorePaths(const QString &root, const Manifest &wanted,
                                    const std::function<QByteArray(const QByteArray &hash)> &contentOf)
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
        const bool hasBytes = state.kind == FileState::Kind::File || state.kind == FileState::Kind::Link;
        const QByteArray content = hasBytes ? contentOf(state.hash) : QByteArray();
        if (hasBytes && !isContentOf(state, content))
            problems.insert(path, Tr::tr("%1: the journal has no sound copy of it.").arg(path));
        else if (const Result<> restored = restorePath(root, path, state, content); !restored)
            problems.insert(path, restored.error());
    }
    return problems;
}

bool isPlainName(const QString &name)
{
    return !name.isEmpty() && name != "." && name != ".." && name.compare(".git", Qt::CaseInsensitive) != 0
           && !name.contains(QChar::Null);
}

bool isContentOf(const FileState &state, const QByteArray &content)
{
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256) == state.hash;
}

} // namespace reins
