#pragma once

#include "util/Result.h"

#include <QStringConverter>

namespace reins {

/// A file read as text (UTF-8, or what its BOM says), with what it takes to write text back in the same form.
/// As constructed, it stands for a file that does not exist yet.
struct TextFile
{
    /// Only this much of a file is read.
    static constexpr qint64 largest = 16LL * 1024 * 1024;

    /// Fails, in words for the model about `name`, for anything but a readable ordinary file.
    static Result<TextFile> read(const QString &path, const QString &name);

    /// A whole file that had these bytes.
    static TextFile fromBytes(const QByteArray &bytes);

    /// The text with every line ending in \n.
    [[nodiscard]] QString plainText() const;
    /// Gives new text this file's line ends, unless it brings carriage returns of its own.
    [[nodiscard]] QString withLineEnds(QString addition) const;
    /// In this file's encoding, with no BOM.
    [[nodiscard]] QByteArray encode(const QString &part) const;
    /// As the whole file, BOM included.
    [[nodiscard]] QByteArray encodeWhole(const QString &whole) const;
    /// As FileAccess names it. Empty for a file that was not read whole.
    [[nodiscard]] QByteArray version() const
    {
        return exists && isComplete() ? versionOf(bytes) : QByteArray();
    }
    static QByteArray versionOf(const QByteArray &bytes);
    /// Changes when the file does.
    [[nodiscard]] QByteArray fingerprint() const;
    [[nodiscard]] bool isComplete() const { return bytes.size() >= size; }

    bool exists = false;
    qint64 size = 0;
    QByteArray bytes;
    /// Without the BOM; empty for a binary file.
    QString text;
    bool binary = false;
    /// Some bytes were not valid, so the text must not be written back.
    bool lossy = false;
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    bool hasBom = false;
    /// The commonest one.
    QString lineEnd = "\n";
};

} // namespace reins
