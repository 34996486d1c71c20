#pragma once

#include "util/Result.h"

#include <QCache>
#include <QImage>
#include <QObject>

class QPainter;

namespace reins {

class Engine;

/// Paints the pictures that a run saved, each as it was at the time. One is read from the journal and
/// decoded, off this thread, when it first comes into view, and only the last few are kept.
class TimelinePictures : public QObject
{
    Q_OBJECT

public:
    /// The room that a picture gets in the timeline.
    static constexpr int height = 260;

    TimelinePictures(Engine *engine, QString run, QObject *parent);

    /// The key is the seq of a Files event, a slash and a path, or else # and a Picture's id. Paints nothing
    /// until ready() has come.
    void paint(QPainter &painter, const QRectF &room, const QString &key, const QPalette &palette);

signals:
    void ready();

private:
    void load(const QString &key, qreal density);
    void keep(const QString &key, const Result<QImage> &picture);

    Engine *m_engine;
    QString m_run;
    QCache<QString, Result<QImage>> m_pictures{12};
    bool m_loading = false;
};

} // namespace reins
