#include "ui/workspace/Picture.h"

#include "util/Tr.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>
#include <QPainter>
#include <QStyle>
#include <QXmlStreamReader>

namespace reins {
namespace {

/// Qt opens whatever file an SVG names as a picture or a style sheet.
bool isSelfContainedSvg(const QByteArray &bytes)
{
    QXmlStreamReader xml(bytes);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::ProcessingInstruction)
            return false;
        if (!xml.isStartElement() || !xml.name().endsWith(u"image", Qt::CaseInsensitive))
            continue;
        for (const QXmlStreamAttribute &attribute : xml.attributes()) {
            const QStringView value = attribute.value();
            if (attribute.name() == u"href" && !value.startsWith(u"data:image/png;base64,iVBOR")
                && !value.startsWith(u"data:image/jpeg;base64,/9j/"))
                return false;
        }
    }
    return !xml.hasError();
}

} // namespace

bool isPictureName(const QString &fileName)
{
    static const QStringList suffixes{"png", "jpg", "jpeg", "gif", "bmp", "webp", "ico", "svg"};
    return suffixes.contains(QFileInfo(fileName).suffix(), Qt::CaseInsensitive);
}

Result<QImage> decodePicture(const QByteArray &bytes, int longestSide, qreal density)
{
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const bool drawing = reader.format().startsWith("svg");
    if (drawing && !isSelfContainedSvg(bytes))
        return failure(Tr::tr("This drawing is damaged or refers to other files, so it is not shown."));
    const bool dense =
        drawing && std::max(reader.size().width(), reader.size().height()) * density <= longestSide;
    if (dense)
        reader.setScaledSize(reader.size() * density);
    QImage picture = reader.read();
    picture.setDevicePixelRatio(dense ? density : 1);
    if (picture.isNull())
        return failure(Tr::tr("This picture cannot be shown: %1").arg(reader.errorString()));
    if (std::max(picture.width(), picture.height()) <= longestSide)
        return picture;
    return picture.scaled(longestSide, longestSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

QSize pictureSizeIn(const QImage &picture, QSize room)
{
    const QSize own = picture.deviceIndependentSize().toSize();
    return own.scaled(room.boundedTo(own), Qt::KeepAspectRatio);
}

void PictureView::setPicture(const QImage &picture)
{
    m_picture = picture;
    m_scaled = {};
    update();
}

void PictureView::paintEvent(QPaintEvent * /*event*/)
{
    const QSize shown = pictureSizeIn(m_picture, size().shrunkBy({8, 8, 8, 8}));
    if (shown.isEmpty())
        return;
    if (const QSize pixels = shown * devicePixelRatio(); m_scaled.size() != pixels)
        m_scaled = m_picture.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);

    // Charts with a clear background are drawn for white paper.
    const QRect target = QStyle::alignedRect(layoutDirection(), Qt::AlignCenter, shown, rect());
    QPainter painter(this);
    painter.fillRect(target, Qt::white);
    painter.drawImage(target, m_scaled);
}

} // namespace reins
