#include "journal/Pieces.h"

#include <array>
#include <memory>
#include <random>

#include <zstd.h>

namespace reins {

qsizetype lengthOfNextPiece(QByteArrayView bytes)
{
    // A gear hash, as in FastCDC. Another table would store every large file once more.
    static const std::array<quint64, 256> gears = [] {
        std::array<quint64, 256> table{};
        std::ranges::generate(table, std::mt19937_64()); // NOLINT(bugprone-random-generator-seed)
        return table;
    }();
    constexpr qsizetype shortestPiece = longestPiece / 4;
    constexpr int bitsToMatch = 14;
    const qsizetype end = std::min(bytes.size(), longestPiece);
    quint64 hash = 0;
    for (qsizetype at = shortestPiece; at < end; ++at) {
        hash = (hash << 1) + gears.at(uchar(bytes[at]));
        if (hash >> (64 - bitsToMatch) == 0)
            return at + 1;
    }
    return end;
}

QByteArray compressPiece(QByteArrayView piece)
{
    constexpr int fastestLevel = 1;
    thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx *)> context(ZSTD_createCCtx(),
                                                                                   ZSTD_freeCCtx);
    QByteArray compressed(qsizetype(ZSTD_compressBound(size_t(piece.size()))), Qt::Uninitialized);
    const size_t length = ZSTD_compressCCtx(context.get(), compressed.data(), size_t(compressed.size()),
                                            piece.data(), size_t(piece.size()), fastestLevel);
    if (ZSTD_isError(length) != 0)
        throw std::bad_alloc();
    compressed.truncate(qsizetype(length));
    return compressed;
}

QByteArray decompressPiece(QByteArrayView compressed)
{
    thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx *)> context(ZSTD_createDCtx(),
                                                                                   ZSTD_freeDCtx);
    const auto claimed = ZSTD_getFrameContentSize(compressed.data(), size_t(compressed.size()));
    QByteArray piece(qsizetype(std::min<quint64>(claimed, longestPiece)), Qt::Uninitialized);
    const size_t size = ZSTD_decompressDCtx(context.get(), piece.data(), size_t(piece.size()),
                                            compressed.data(), size_t(compressed.size()));
    piece.truncate(ZSTD_isError(size) != 0 ? 0 : qsizetype(size));
    return piece;
}

QString storeFolderOf(const QString &dataFolder)
{
    return dataFolder + "/store";
}

QString packPathOf(const QString &dataFolder, qint64 pack)
{
    return storeFolderOf(dataFolder) + u'/' + QString::number(pack);
}

} // namespace reins
