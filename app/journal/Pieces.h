#pragma once

#include <QByteArray>
#include <QString>

namespace reins {

inline constexpr qsizetype longestPiece = qsizetype{64} * 1024;

/// The length of the piece that these bytes begin with. The bytes themselves choose the cut, so an insertion
/// changes only the pieces around it. Give at least longestPiece bytes, or all that are left.
qsizetype lengthOfNextPiece(QByteArrayView bytes);

QByteArray compressPiece(QByteArrayView piece);
/// Empty if it is damaged.
QByteArray decompressPiece(QByteArrayView compressed);

QString storeFolderOf(const QString &dataFolder);
/// A pack is a file of compressed pieces. It is written once, and afterwards only loses pieces.
QString packPathOf(const QString &dataFolder, qint64 pack);

} // namespace reins
