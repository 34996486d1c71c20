#pragma once

#include "util/Result.h"

#include <QStringConverter>

#include <optional>

namespace reins {

/// A file of a workspace. Its functions block, so they are for worker threads. None follows a link out of
/// the workspace, or reads anything but a regular file.
struct DiskFile
{
    /// What a byte order mark says. Without one, a file is UTF-8.
    using Bom = std::optional<QStringConverter::Encoding>;

    /// The file at one moment.
    struct Version
    {
        bool exists = true;
        /// Empty when there were no bytes to read.
        QByteArray hash;
        qint64 size = 0;
        Bom bom;
        /// In UTF-8. Absent when the file is not text.
        std::optional<QByteArray> text;
        /// Why the file cannot be edited. Empty only when saving `text` would give the same bytes again.
        QString problem;

        [[nodiscard]] bool sameAs(const Version &other) const
        {
            return exists == other.exists && hash == other.hash;
        }
    };

    static constexpr qint64 sizeLimit = 64LL * 1024 * 1024;

    QString folder;
    QString relativePath;

    [[nodiscard]] QString absolutePath() const { return folder + '/' + relativePath; }
    /// A file named by a link in this one.
    [[nodiscard]] DiskFile linked(const QString &path) const;

    [[nodiscard]] Result<QByteArray> readBytes() const;
    [[nodiscard]] Version read() const;
    /// Writes atomically, and only over the expected version.
    [[nodiscard]] Result<Version> replace(const Version &expected, const QByteArray &text, Bom bom) const;
    /// Writes under a new name beside this file, and returns that name.
    [[nodiscard]] Result<QString> writeCopy(const QByteArray &text, Bom bom) const;

    bool operator==(const DiskFile &) const = default;
};

/// The path itself if it is a folder, else the closest folder above it that exists.
QString nearestFolder(QString path);

} // namespace reins
