#include "util/UserFile.h"

#include "util/Tr.h"

#include <QFileInfo>
#include <QLocale>
#include <QSaveFile>
#include <QStringDecoder>

namespace reins {

DecodedText decodeText(const QByteArray &bytes)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    return {text, decoder.hasError()};
}

static auto notUtf8()
{
    return failure(Tr::tr("it is not UTF-8 text. Save it as UTF-8."));
}

Result<QString> readUserFile(const QString &path, qint64 mostBytes)
{
    QFile file(path);
    if (QFileInfo(path).isDir())
        return failure(Tr::tr("it is a folder."));
    if (!file.open(QIODevice::ReadOnly))
        return failure(file.errorString() + '.');
    const QByteArray bytes = file.read(mostBytes + 1);
    if (bytes.size() > mostBytes)
        return failure(Tr::tr("it is larger than %1.").arg(QLocale::c().formattedDataSize(mostBytes, 0)));
    const DecodedText decoded = decodeText(bytes);
    if (decoded.lossy)
        return notUtf8();
    return decoded.text;
}

Result<QString> readSettingsFile(const QString &path, qint64 mostBytes)
{
    Result<QString> text = readUserFile(path, mostBytes);
    if (!text)
        return text;
    if (text->contains(QChar()))
        return notUtf8();
    if (text->trimmed().isEmpty())
        return failure(Tr::tr("it is empty."));
    return text->replace("\r\n", "\n").replace('\r', '\n');
}

Result<> saveUserFile(const QString &path, const QByteArray &bytes)
{
    const auto refusal = [&path](const QFileDevice &file) {
        return failure(Tr::tr("%1 cannot be written: %2.").arg(path, file.errorString()));
    };
    if (const QFileInfo target(path); target.exists() && !target.isFile()) {
        QFile stream(path);
        if (!stream.open(QIODevice::WriteOnly) || stream.write(bytes) != bytes.size() || !stream.flush())
            return refusal(stream);
        return {};
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        return refusal(file);
    return {};
}

} // namespace reins
