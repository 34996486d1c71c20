#pragma once

#include "ui/workspace/DiskFile.h"

#include <QImage>
#include <QWidget>

namespace reins {

bool isPictureName(const QString &fileName);

/// Blocks. A picture wider or taller than `longestSide` comes back scaled down to it. A drawing is given
/// the screen's `density` of pixels.
Result<QImage> decodePicture(const QByteArray &bytes, int longestSide, qreal density);

/// Its own size on the screen, or less if the room is less.
QSize pictureSizeIn(const QImage &picture, QSize room);

/// Shows a picture whole, never enlarged.
class PictureView : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    void setPicture(const QImage &picture);
    [[nodiscard]] QImage picture() const { return m_picture; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QImage m_picture;
    QImage m_scaled;
};

} // namespace reins
