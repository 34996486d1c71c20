#include "web/Pictures.h"

#include "util/Sha256.h"
#include "util/Tr.h"
#include "web/Reader.h"

#include <QFileInfo>
#include <QMimeDatabase>

namespace reins {

bool isPicture(const QByteArray &start)
{
    static const QStringList types{"image/png", "image/apng", "image/jpeg",
                                   "image/gif", "image/webp", "image/bmp"};
    // Text is common, and must not have to wait for the MIME database.
    return start.left(512).contains('\0') && types.contains(QMimeDatabase().mimeTypeForData(start).name());
}

static QString pictureTooLarge(const QString &name)
{
    return Tr::tr("The picture %1 is larger than the limit of %2 MiB.")
        .arg(name)
        .arg(largestPictureFile / 1024 / 1024);
}

Result<Picture> preparePicture(const QByteArray &bytes, const QString &name, const std::stop_token &stop)
{
    if (bytes.size() > largestPictureFile)
        return failure(pictureTooLarge(name));
    const Result<QJsonObject> read = runReader({"picture"}, bytes, std::chrono::seconds(30), stop);
    if (!read)
        return failure(Tr::tr("The picture %1 cannot be used. %2").arg(name, read.error()));
    Picture picture = Picture::fromJson(*read);
    picture.bytes = QByteArray::fromBase64(read->value("data").toString().toLatin1());
    picture.id = QString::fromLatin1(Sha256::of(picture.bytes).toHex());
    picture.name = name;
    return picture;
}

Result<Picture> readPictureFile(const QString &path, const QString &name, const std::stop_token &stop)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(Tr::tr("%1 cannot be read: %2.").arg(name, file.errorString()));
    return file.size() > largestPictureFile ? failure(pictureTooLarge(name))
                                            : preparePicture(file.readAll(), name, stop);
}

Result<Attachment> attachmentOf(const QString &path, const std::stop_token &stop)
{
    const QFileInfo info(path);
    QFile file(path);
    if (!info.isFile())
        return failure(info.isDir() ? Tr::tr("%1 is a folder, not a file.").arg(path)
                                    : Tr::tr("There is no file %1.").arg(path));
    if (!file.open(QIODevice::ReadOnly))
        return failure(Tr::tr("%1 cannot be read: %2.").arg(path, file.errorString()));
    static const QStringList endings{"png", "jpg", "jpeg", "gif", "webp", "bmp"};
    if (!isPicture(file.read(512)) && !endings.contains(info.suffix(), Qt::CaseInsensitive))
        return Attachment{path};
    const Result<Picture> picture = readPictureFile(path, info.fileName(), stop);
    return picture ? Result<Attachment>({path, *picture}) : failure(picture.error());
}

} // namespace reins
