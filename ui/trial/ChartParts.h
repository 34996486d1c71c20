#pragma once

#include "trial/Reports.h"
#include "ui/common/Theme.h"

#include <QPainter>

namespace reins {

// What the charts of pass rates share.

/// The lines and labels from 0 to 100%.
inline void paintRateAxis(QPainter &painter, const QRectF &area, const QPalette &palette)
{
    constexpr int ticks = 4;
    const int line = painter.fontMetrics().height();
    const QColor muted = toneColor(palette, Tone::Muted);
    QColor faint = muted;
    faint.setAlphaF(0.25F);
    for (int tick = 0; tick <= ticks; ++tick) {
        const double y = area.bottom() - (area.height() * tick / ticks);
        painter.setPen(faint);
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
        painter.setPen(muted);
        painter.drawText(QRectF(0, y - line, area.left() - 8, 2 * line), Qt::AlignRight | Qt::AlignVCenter,
                         trial::percentText(1.0 * tick / ticks));
    }
}

inline constexpr double chartPointRadius = 4;

inline void paintScore(QPainter &painter, const QRectF &area, double x, trial::Score score,
                       const QColor &color)
{
    const auto placeOf = [&](double rate) { return QPointF(x, area.bottom() - (area.height() * rate)); };
    const trial::Interval interval = trial::wilsonInterval(score);
    painter.setPen(QPen(color, 1.2));
    painter.setBrush(color);
    painter.drawLine(placeOf(interval.low), placeOf(interval.high));
    for (const double end : {interval.low, interval.high})
        painter.drawLine(placeOf(end) - QPointF(chartPointRadius, 0),
                         placeOf(end) + QPointF(chartPointRadius, 0));
    painter.drawEllipse(placeOf(score.rate()), chartPointRadius, chartPointRadius);
}

} // namespace reins
