#include "trial/TaskFiles.h"

#include "util/Folders.h"
#include "util/Tr.h"
#include "workspace/Paths.h"
#include "workspace/Walk.h"

#include <QDir>
#include <QJsonArray>

#include <filesystem>

namespace reins::trial {

static Result<TaskFiles::Entry> readTaskFile(const QFileInfo &info, qint64 room)
{
    using Kind = TaskFiles::Kind;
    if (info.isSymLink()) {
        std::error_code ignored;
        return TaskFiles::Entry{Kind::Link,
                                std::filesystem::read_symlink(info.filesystemFilePath(), ignored).c_str()};
    }
    if (info.isDir())
        return TaskFiles::Entry{Kind::Folder};
    if (!info.isFile())
        return failure(Tr::tr("%1 is not a file or folder.").arg(info.filePath()));
    if (info.size() > room)
        return failure(Tr::tr("The files pass 64 MiB at %1.").arg(info.filePath()));
    QFile file(info.filePath());
    if (!file.open(QIODevice::ReadOnly))
        return failure(Tr::tr("%1 cannot be read: %2.").arg(info.filePath(), file.errorString()));
    return TaskFiles::Entry{info.isExecutable() ? Kind::Program : Kind::File, file.readAll()};
}

Result<TaskFiles> TaskFiles::read(const QString &path, const QStringList &leftOut)
{
    const QFileInfo root(path);
    if (!root.exists())
        return failure(Tr::tr("%1 does not exist.").arg(path));
    const QString folder = root.isDir() ? path : root.path();
    QStringList names;
    if (root.isDir()) {
        const QStringList unread = walkFolder(path, [&](const WalkEntry &entry) {
            if (!entry.isGit())
                names.append(entry.path);
            return names.size() <= mostEntries;
        });
        if (!unread.isEmpty())
            return failure(Tr::tr("%1 cannot be read.").arg(QDir(path).filePath(unread.first())));
        if (names.size() > mostEntries)
            return failure(Tr::tr("%1 holds more than %2 files.").arg(path, QString::number(mostEntries)));
    } else {
        names.append(root.fileName());
    }

    TaskFiles files;
    qint64 room = mostBytes;
    for (const QString &name : std::as_const(names)) {
        const QString full = folder + '/' + name;
        if (std::ranges::any_of(leftOut, [&full](const QString &hidden) { return isWithin(full, hidden); }))
            continue;
        const Result<Entry> entry = readTaskFile(QFileInfo(full), room);
        if (!entry)
            return failure(entry.error());
        room -= entry->bytes.size();
        files.entries.insert(name, *entry);
    }
    return files;
}

static bool writeTaskFile(const QString &path, const TaskFiles::Entry &entry)
{
    using Kind = TaskFiles::Kind;
    if (!QDir().mkpath(entry.kind == Kind::Folder ? path : QFileInfo(path).path()))
        return false;
    if (entry.kind == Kind::Folder)
        return true;
    if (entry.kind == Kind::Link)
        return QFile::link(QFile::decodeName(entry.bytes), path);
    QFile file(path);
    return file.open(QIODevice::NewOnly) && file.write(entry.bytes) == entry.bytes.size() && file.flush()
           && (entry.kind == Kind::File || file.setPermissions(file.permissions() | QFile::ExeOwner));
}

Result<> TaskFiles::writeTo(const QString &folder) const
{
    if (!removeTree(folder) || !QDir().mkpath(folder))
        return failure(Tr::tr("The folder %1 cannot be made afresh.").arg(folder));
    return layOver(folder);
}

Result<> TaskFiles::layOver(const QString &folder) const
{
    const QString root = QFileInfo(folder).canonicalFilePath();
    for (const auto &[name, entry] : entries.asKeyValueRange()) {
        const bool isInside = isPlainlyWithin(root, name, LastLink::Keep);
        if (isInside)
            QFile::remove(root + '/' + name);
        if (!isInside || !writeTaskFile(root + '/' + name, entry))
            return failure(Tr::tr("%1 cannot be written in %2.").arg(name, folder));
    }
    return {};
}

qint64 TaskFiles::bytes() const
{
    qint64 sum = 0;
    for (const Entry &entry : entries)
        sum += entry.bytes.size();
    return sum;
}

QJsonObject TaskFiles::toJson() const
{
    QJsonObject json;
    for (const auto &[name, entry] : entries.asKeyValueRange())
        json[name] = QJsonArray{nameOf(entry.kind), QString::fromLatin1(entry.bytes.toBase64())};
    return json;
}

TaskFiles TaskFiles::fromJson(const QJsonObject &json)
{
    TaskFiles files;
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        const QJsonArray fields = entry->toArray();
        files.entries.insert(entry.key(), {enumNamed<Kind>(fields[0].toString()).value_or(Kind::File),
                                           QByteArray::fromBase64(fields[1].toString().toLatin1())});
    }
    return files;
}

} // namespace reins::trial
