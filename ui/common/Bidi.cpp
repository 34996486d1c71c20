#include "ui/common/Bidi.h"

#include <QStringList>

#include <algorithm>

namespace reins {
namespace {

constexpr QChar leftToRightIsolate(0x2066);
constexpr QChar firstStrongIsolate(0x2068);
constexpr QChar endOfIsolate(0x2069);

bool hasRightToLeft(const QString &text)
{
    return std::ranges::any_of(text, [](QChar character) {
        const QChar::Direction direction = character.direction();
        return direction == QChar::DirR || direction == QChar::DirAL || direction == QChar::DirRLO;
    });
}

QString isolatedPieces(const QString &text, QChar separator, QChar isolate)
{
    QStringList pieces = text.split(separator);
    for (QString &piece : pieces) {
        if (hasRightToLeft(piece))
            piece.prepend(isolate).append(endOfIsolate);
    }
    return pieces.join(separator);
}

} // namespace

QString isolatedProse(const QString &text)
{
    return hasRightToLeft(text) ? isolatedPieces(text, '\n', firstStrongIsolate) : text;
}

QString isolatedCode(const QString &text)
{
    return hasRightToLeft(text) ? isolatedPieces(text, '\n', leftToRightIsolate) : text;
}

QString isolatedPath(const QString &path)
{
    if (!hasRightToLeft(path))
        return path;
    QStringList names;
    for (const QString &name : path.split('/'))
        names.append(isolatedPieces(name, '.', firstStrongIsolate));
    return isolatedCode(names.join('/'));
}

QString withoutIsolates(QString text)
{
    return text.remove(leftToRightIsolate).remove(firstStrongIsolate).remove(endOfIsolate);
}

} // namespace reins
