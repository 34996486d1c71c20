#include "workspace/Restore.h"

#include "core/Tr.h"

#include <QSaveFile>

#include <filesystem>

namespace reins {

namespace {

namespace fs = std::filesystem;

bool staysInWorkspace(const QString &root, const QString &path)
{
    fs::path parent = QFile::encodeName(root).toStdString();
    for (const QString &name : path.split('/')) {
        const bool plain =
            !name.isEmpty() && name != "." && name != ".." && name.compare(".git", Qt::CaseInsensitive) != 0;
        if (!plain || fs::is_symlink(parent))
            return false;
        parent /= QFile::encodeName(name).toStdString();
    }
    return true;
}

void writeRestored(const fs::path &target, const QByteArray &content)
{
    if (fs::exists(target))
        fs::permissions(target, fs::perms::owner_write, fs::perm_options::add);
    QSaveFile file(QFile::decodeName(target.c_str()));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        throw std::runtime_error(file.errorString().toStdString());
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
        writeRestored(target, content);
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
        putBack(QFile::encodeName(root + '/' + path).toStdString(), state, content);
        return {};
    } catch (const fs::filesystem_error &error) {
        return failure(path + ": " + QString::fromStdString(error.code().message()));
    } catch (const std::runtime_error &error) {
        return failure(path + ": " + QString::fromUtf8(error.what()));
    }
}

} // namespace reins
