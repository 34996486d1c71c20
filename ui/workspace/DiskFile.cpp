#include "ui/workspace/DiskFile.h"

#include "util/Tr.h"
#include "util/UserFile.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLocale>
#include <QSaveFile>
#include <QStringDecoder>
#include <QStringEncoder>

#include <fcntl.h>
#include <unistd.h>

namespace reins {
namespace {

/// Scintilla lays out a whole line at a time, on the UI thread.
constexpr qsizetype longestEditableLine = 50'000;

bool entryExists(const QString &path)
{
    const QFileInfo info(path);
    return info.exists() || info.isSymLink();
}

/// The path with its links resolved, as far as it exists.
Result<QString> resolveInWorkspace(const DiskFile &file)
{
    const QString path = QDir::cleanPath(file.absolutePath());
    QString existing = path;
    while (!entryExists(existing))
        existing = QFileInfo(existing).path();
    const QString real = QFileInfo(existing).canonicalFilePath();
    if (real.isEmpty())
        return failure(Tr::tr("This is a link to something that does not exist."));
    const bool inside =
        QFileInfo::exists(file.folder)
            ? QDir(QDir(file.folder).canonicalPath()).relativeFilePath(real).section('/', 0, 0) != ".."
            : path.startsWith(file.folder + '/');
    if (!inside)
        return failure(Tr::tr("This path leads outside the workspace, to %1.").arg(real));
    return real + path.mid(existing.size());
}

QByteArray hashOfFileBytes(const QByteArray &bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256);
}

QByteArray encodeEditorText(const QByteArray &text, DiskFile::Bom bom)
{
    if (!bom)
        return text;
    const QString decoded =
        QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(text);
    return QStringEncoder(*bom)(QString(QChar::ByteOrderMark) + decoded);
}

/// Returns whether any line was too long.
bool breakOverlongLines(QString &text)
{
    constexpr qsizetype piece = 1000;
    QString broken;
    qsizetype copied = 0;
    qsizetype lineStart = 0;
    for (qsizetype end = 0; end <= text.size(); ++end) {
        if (end < text.size() && text.at(end) != '\n' && text.at(end) != '\r')
            continue;
        const bool overlong = end - lineStart > longestEditableLine;
        for (qsizetype cut = lineStart + piece; overlong && cut < end; cut += piece) {
            cut -= text.at(cut).isLowSurrogate() ? 1 : 0;
            broken.append(QStringView(text).mid(copied, cut - copied)).append('\n');
            copied = cut;
        }
        lineStart = end + 1;
    }
    if (copied > 0)
        text = broken.append(QStringView(text).mid(copied));
    return copied > 0;
}

} // namespace

DiskFile DiskFile::linked(const QString &path) const
{
    const QDir beside = QFileInfo(absolutePath()).dir();
    return {folder, QDir(folder).relativeFilePath(beside.absoluteFilePath(path))};
}

Result<QByteArray> DiskFile::readBytes() const
{
    const Result<QString> path = resolveInWorkspace(*this);
    if (!path)
        return failure(path.error());
    const QFileInfo info(*path);
    if (!info.exists())
        return failure(Tr::tr("This file is not in the workspace now."));
    if (!info.isFile())
        return failure(Tr::tr("This is a folder, pipe, socket or device, not a regular file."));

    // Running code may have put a pipe or a link here since the check above.
    const int handle =
        ::open(QFile::encodeName(*path).constData(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    QFile file;
    if (handle < 0 || !file.open(handle, QFile::ReadOnly, QFile::AutoCloseHandle))
        return failure(Tr::tr("This file cannot be read: %1").arg(qt_error_string()));
    if (file.size() > sizeLimit) {
        return failure(
            Tr::tr("This file has %1. Files of up to %2 open here.")
                .arg(QLocale().formattedDataSize(file.size()), QLocale().formattedDataSize(sizeLimit, 0)));
    }
    QByteArray bytes = file.read(file.size());
    if (file.error() != QFile::NoError)
        return failure(Tr::tr("This file cannot be read: %1").arg(file.errorString()));
    return bytes;
}

DiskFile::Version DiskFile::read() const
{
    const Result<QByteArray> bytes = readBytes();
    if (!bytes)
        return {.exists = entryExists(absolutePath()), .problem = bytes.error()};

    Version version{.hash = hashOfFileBytes(*bytes),
                    .size = bytes->size(),
                    .bom = QStringConverter::encodingForData(*bytes)};
    QString text = decodeText(*bytes).text;
    if (text.contains(QChar::Null)) {
        version.problem = Tr::tr("This is a binary file, so there is no text to show.");
        return version;
    }
    if (breakOverlongLines(text))
        version.problem = Tr::tr("Read-only: lines of more than %L1 characters are shown in pieces.")
                              .arg(longestEditableLine);
    version.text = text.toUtf8();
    if (version.problem.isEmpty() && encodeEditorText(*version.text, version.bom) != *bytes) {
        version.problem = Tr::tr("Read-only: some bytes are not valid %1, and saving would damage them.")
                              .arg(QLatin1StringView(QStringConverter::nameForEncoding(
                                  version.bom.value_or(QStringConverter::Utf8))));
    }
    return version;
}

Result<DiskFile::Version> DiskFile::replace(const Version &expected, const QByteArray &text, Bom bom) const
{
    const Result<QString> path = resolveInWorkspace(*this);
    if (!path)
        return failure(path.error());
    const QByteArray bytes = encodeEditorText(text, bom);
    if (bytes.size() > sizeLimit)
        return failure(Tr::tr("The text is larger than %1.").arg(QLocale().formattedDataSize(sizeLimit, 0)));
    QSaveFile file(*path);
    QDir().mkpath(QFileInfo(*path).path());
    if (!file.open(QFile::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush())
        return failure(file.errorString());

    // The slow part comes first, to leave the least time between the check and the rename.
    ::fsync(file.handle());
    const Result<QByteArray> present = readBytes();
    if (!expected.sameAs(
            {.exists = entryExists(*path), .hash = present ? hashOfFileBytes(*present) : QByteArray()}))
        return failure(Tr::tr("The file has changed on disk."));
    if (!file.commit())
        return failure(file.errorString());
    return Version{.hash = hashOfFileBytes(bytes), .size = bytes.size(), .bom = bom, .text = text};
}

Result<QString> DiskFile::writeCopy(const QByteArray &text, Bom bom) const
{
    const QFileInfo info(absolutePath());
    const QString stem = info.completeBaseName().isEmpty() ? info.fileName() : info.completeBaseName();
    const QString ending = info.fileName().mid(stem.size());
    QString name = stem + ".mine" + ending;
    for (int number = 2; entryExists(info.dir().filePath(name)); ++number)
        name = stem + ".mine-" + QString::number(number) + ending;

    const DiskFile copy = linked(name);
    if (const auto written = copy.replace({.exists = false}, text, bom); !written)
        return failure(written.error());
    if (info.isFile())
        QFile::setPermissions(copy.absolutePath(), info.permissions());
    return name;
}

QString nearestFolder(QString path)
{
    while (!QFileInfo(path).isDir() && path != QFileInfo(path).path())
        path = QFileInfo(path).path();
    return path;
}

} // namespace reins
