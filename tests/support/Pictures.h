#pragma once

#include <QBuffer>
#include <QImage>

namespace reins::test {

/// The bytes of a picture file whose left half is red and whose right half is blue.
inline QByteArray pictureFile(int width, int height, const char *format = "png")
{
    QImage picture(width, height, QImage::Format_RGB32);
    picture.fill(Qt::blue);
    for (int row = 0; row < height; ++row)
        std::fill_n(reinterpret_cast<QRgb *>(picture.scanLine(row)), width / 2,
                    qRgb(255, 0, 0)); // NOLINT(*-reinterpret-cast)
    QBuffer file;
    return picture.save(&file, format) ? file.data() : QByteArray();
}

} // namespace reins::test
