#include "PictureScaling.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

#include <cmath>

namespace reins {

/// Anthropic's limits, which are the tightest.
static QSize sizeForModels(QSize size)
{
    constexpr double longestSide = 1568;
    constexpr double mostPixels = 1'150'000;
    const double scale = std::min({1.0, longestSide / std::max(size.width(), size.height()),
                                   std::sqrt(mostPixels / size.width() / size.height())});
    return QSize(static_cast<int>(size.width() * scale), static_cast<int>(size.height() * scale))
        .expandedTo({1, 1});
}

/// Charts with a clear background are drawn for white paper, and servers would put them on black.
static QImage onWhite(const QImage &picture)
{
    QImage opaque(picture.size(), QImage::Format_RGB32);
    opaque.fill(Qt::white);
    QPainter(&opaque).drawImage(opaque.rect(), picture);
    return opaque;
}

static QByteArray encodedAs(const QImage &picture, const char *format, int quality)
{
    QBuffer file;
    return picture.save(&file, format, quality) ? file.data() : QByteArray();
}

/// Qt fills the missing end of a JPEG with grey. A thumbnail may come before the last scan, and a video after
/// it.
static bool isCutShort(const QByteArray &jpeg, const QImage &picture)
{
    const QRgb grey = qRgb(128, 128, 128);
    return !jpeg.endsWith("\xff\xd9") && picture.pixel(picture.rect().bottomRight()) == grey
           && picture.pixel(picture.rect().bottomLeft()) == grey;
}

QJsonObject scaledPictureAsJson(QByteArray bytes)
{
    constexpr qint64 mostMegapixels = 50;
    constexpr qsizetype largestPng = 750'000;
    QBuffer file(&bytes);
    QImageReader reader(&file);
    const QByteArray format = reader.format();
    const QSize size = reader.size();
    if (!QByteArrayList{"png", "jpeg", "gif", "webp", "bmp"}.contains(format) || size.isEmpty())
        return {{"error", "It is damaged, or not a PNG, JPEG, GIF, WebP or BMP picture."}};
    if (qint64{size.width()} * size.height() > mostMegapixels * 1'000'000)
        return {{"error", QString("It has %1 × %2 pixels, and the limit is %3 million.")
                              .arg(size.width())
                              .arg(size.height())
                              .arg(mostMegapixels)}};
    QImageReader::setAllocationLimit(0);
    reader.setAutoTransform(true);
    const QImage whole = reader.read();
    if (whole.isNull() || (format == "jpeg" && isCutShort(bytes, whole)))
        return {{"error", "It is damaged or incomplete."}};

    const QImage picture =
        onWhite(whole.scaled(sizeForModels(whole.size()), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    // Text and thin lines suffer in a JPEG.
    QByteArray encoded = format == "jpeg" ? QByteArray() : encodedAs(picture, "png", -1);
    if (encoded.isEmpty() || encoded.size() > largestPng)
        encoded = encodedAs(picture, "jpeg", 85);
    return {{"width", picture.width()},
            {"height", picture.height()},
            {"data", QString::fromLatin1(encoded.toBase64())}};
}

} // namespace reins
