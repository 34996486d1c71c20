#include "workspace/TextFile.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

namespace reins {

namespace {

QString commonestLineEnd(const QString &text)
{
    const qsizetype feeds = text.count(u'\n');
    if (feeds == 0)
        return text.contains(u'\r') ? QString("\r") : QString("\n");
    return text.count(QLatin1String("\r\n")) * 2 > feeds ? QString("\r\n") : QString("\n");
}

void decodeTextFile(TextFile &file)
{
    const auto marked = QStringConverter::encodingForData(file.bytes);
    const auto encoding = marked.value_or(QStringConverter::Utf8);
    file.binary =
        file.bytes.startsWith("%PDF-") || (encoding == QStringConverter::Utf8 && file.bytes.contains('\0'));
    if (file.binary)
        return;
    QStringDecoder decoder(encoding, QStringConverter::Flag::ConvertInitialBom);
    QString text = decoder(file.bytes);
    file.binary = text.contains(QChar::Null);
    if (file.binary)
        return;

    file.encoding = encoding;
    // The decoder holds back an unfinished last character without calling it an error.
    const bool cutShort = file.isComplete() && file.encode(text).size() != file.bytes.size();
    if (cutShort && !decoder.hasError())
        text.append(QChar::ReplacementCharacter);
    file.lossy = decoder.hasError() || cutShort;
    file.hasBom = text.startsWith(QChar::ByteOrderMark);
    file.text = std::move(text.remove(0, file.hasBom ? 1 : 0));
    file.lineEnd = commonestLineEnd(file.text);
}

} // namespace

Result<TextFile> TextFile::read(const QString &path, const QString &name)
{
    const QFileInfo info(path);
    if (!info.exists())
        return failure(QString("%1 does not exist. Use list_files to see what does.").arg(name));
    if (info.isDir())
        return failure(QString("%1 is a folder, not a file. Use list_files to see what it holds.").arg(name));
    if (!info.isFile())
        return failure(QString("%1 is a pipe, socket or device, not an ordinary file.").arg(name));

    QFile source(path);
    TextFile file{.exists = true, .size = info.size()};
    if (source.open(QIODevice::ReadOnly))
        file.bytes = source.read(std::min(file.size, largest));
    if (source.error() != QFile::NoError)
        return failure(QString("%1 cannot be read: %2.").arg(name, source.errorString()));
    decodeTextFile(file);
    return file;
}

TextFile TextFile::fromBytes(const QByteArray &bytes)
{
    TextFile file{.exists = true, .size = bytes.size(), .bytes = bytes};
    decodeTextFile(file);
    return file;
}

QString TextFile::plainText() const
{
    return QString(text).replace(lineEnd == "\r" ? lineEnd : QString("\r\n"), "\n");
}

QString TextFile::withLineEnds(QString addition) const
{
    if (!addition.contains(u'\r'))
        addition.replace(u'\n', lineEnd);
    return addition;
}

QByteArray TextFile::encode(const QString &part) const
{
    return QStringEncoder(encoding)(part);
}

QByteArray TextFile::encodeWhole(const QString &whole) const
{
    const bool addBom = hasBom && !whole.startsWith(QChar::ByteOrderMark);
    return encode(addBom ? QChar(QChar::ByteOrderMark) + whole : whole);
}

QByteArray TextFile::versionOf(const QByteArray &bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

QByteArray TextFile::fingerprint() const
{
    return versionOf(bytes) + ':' + QByteArray::number(exists ? size : -1);
}

} // namespace reins
