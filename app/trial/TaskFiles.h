#pragma once

#include "util/EnumNames.h"
#include "util/Result.h"

#include <QJsonObject>
#include <QMap>

#include <array>

namespace reins::trial {

/// A tree of files, read once, so that every run gets the same whatever becomes of the originals.
struct TaskFiles
{
    enum class Kind : quint8 { File, Program, Link, Folder };
    struct Entry
    {
        Kind kind = Kind::File;
        /// For a link, where it leads.
        QByteArray bytes;
    };

    static constexpr qint64 mostBytes = qint64{64} * 1024 * 1024;
    static constexpr qsizetype mostEntries = 20'000;

    /// A folder's contents without any `.git`, or one file. Paths are absolute, with links resolved.
    static Result<TaskFiles> read(const QString &path, const QStringList &leftOut = {});
    /// Makes the folder hold just these files.
    [[nodiscard]] Result<> writeTo(const QString &folder) const;
    /// Adds them to what the folder holds, or puts them in its place. It follows no link.
    [[nodiscard]] Result<> layOver(const QString &folder) const;
    [[nodiscard]] qint64 bytes() const;

    [[nodiscard]] QJsonObject toJson() const;
    static TaskFiles fromJson(const QJsonObject &json);

    /// By relative path.
    QMap<QString, Entry> entries;
};

constexpr auto namesOf(TaskFiles::Kind /*unused*/)
{
    return std::array{"file", "program", "link", "folder"};
}

} // namespace reins::trial
