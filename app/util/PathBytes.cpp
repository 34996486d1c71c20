#include "util/PathBytes.h"

#include <algorithm>

namespace reins {

/// U+10FE80 to U+10FEFF, in UTF-16, stand for the bytes from 0x80 on.
constexpr char16_t escapeLead = 0xDBFF;
constexpr char16_t escapeBase = 0xDE00;
constexpr unsigned char firstNonAscii = 0x80;

static bool isEscapeAt(const QString &path, qsizetype at)
{
    return path.at(at) == escapeLead && at + 1 < path.size()
           && (path.at(at + 1).unicode() & ~0x7F) == escapeBase + firstNonAscii;
}

/// Nothing unless the text stands for exactly these bytes.
static QString faithfulText(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes);
    return text.toUtf8() == bytes && !hasEscapedBytes(text) ? text : QString();
}

QString pathFromBytes(const QByteArray &bytes)
{
    if (std::ranges::all_of(bytes, [](char byte) { return uchar(byte) < firstNonAscii; }))
        return QString::fromLatin1(bytes);
    constexpr qsizetype longestCharacter = 4;
    // Qt drops a byte order mark from the start of any text that it decodes. So each character follows a
    // slash here, and a mark that begins a name is escaped.
    QString path;
    for (qsizetype at = 0; at < bytes.size();) {
        QString character;
        qsizetype length = 0;
        while (character.isEmpty() && length < longestCharacter)
            character = faithfulText('/' + bytes.mid(at, ++length)).mid(1);
        if (character == QChar(QChar::ByteOrderMark) && (at == 0 || bytes.at(at - 1) == '/'))
            character.clear();
        if (character.isEmpty())
            path.append(QChar(escapeLead)).append(QChar(escapeBase + uchar(bytes.at(at))));
        path += character;
        at += character.isEmpty() ? 1 : length;
    }
    return path;
}

QByteArray pathToBytes(const QString &path)
{
    QByteArray bytes;
    qsizetype copied = 0;
    for (qsizetype at = path.indexOf(escapeLead); at >= 0; at = path.indexOf(escapeLead, at + 1)) {
        if (isEscapeAt(path, at)) {
            bytes += QStringView(path).sliced(copied, at - copied).toUtf8();
            bytes += char(path.at(at + 1).cell());
            copied = at + 2;
        }
    }
    return bytes + QStringView(path).sliced(copied).toUtf8();
}

bool hasEscapedBytes(const QString &path)
{
    for (qsizetype at = path.indexOf(escapeLead); at >= 0; at = path.indexOf(escapeLead, at + 1)) {
        if (isEscapeAt(path, at))
            return true;
    }
    return false;
}

} // namespace reins
