#include "ui/timeline/TimelinePictures.h"

#include "engine/Engine.h"
#include "ui/common/Theme.h"
#include "ui/workspace/Picture.h"

#include <QPainter>

namespace reins {

TimelinePictures::TimelinePictures(Engine *engine, QString run, QObject *parent)
    : QObject(parent)
    , m_engine(engine)
    , m_run(std::move(run))
{
}

void TimelinePictures::paint(QPainter &painter, const QRectF &room, const QString &key,
                             const QPalette &palette)
{
    const Result<QImage> *picture = m_pictures.object(key);
    if (!picture) {
        load(key, painter.device()->devicePixelRatio());
        return;
    }
    if (!*picture) {
        painter.setPen(toneColor(palette, Tone::Muted));
        painter.drawText(room, Qt::TextWordWrap, picture->error());
        painter.setPen(Qt::NoPen);
        return;
    }
    const QImage &image = **picture;
    const QSize shown = pictureSizeIn(image, room.size().toSize());
    const QRect target(room.topLeft().toPoint(), shown);
    // Charts with a clear background are drawn for white paper.
    painter.fillRect(target, Qt::white);
    painter.drawImage(target, image.scaled(shown * painter.device()->devicePixelRatio(),
                                           Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

void TimelinePictures::load(const QString &key, qreal density)
{
    // One at a time, which bounds the memory. The repaint after each asks for the next.
    if (std::exchange(m_loading, true))
        return;
    const auto version =
        key.startsWith('#')
            ? m_engine->picture(m_run, key.sliced(1))
            : m_engine->fileVersion(m_run, key.section('/', 0, 0).toLongLong(), key.section('/', 1));
    onReady(version, this, [this, key, density](const Result<QByteArray> &bytes) {
        const auto decode = [bytes, density] {
            return bytes ? decodePicture(*bytes, qRound(800 * density), density) : failure(bytes.error());
        };
        onReady(inWorker(decode), this, std::bind_front(&TimelinePictures::keep, this, key));
    });
}

void TimelinePictures::keep(const QString &key, const Result<QImage> &picture)
{
    m_loading = false;
    m_pictures.insert(key, new Result<QImage>(picture));
    emit ready();
}

} // namespace reins
