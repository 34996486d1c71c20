#include "ui/trial/StepChart.h"

#include "ui/trial/ChartParts.h"

#include <QtMath>

namespace reins {

StepChart::StepChart(trial::BisectLimits limits, QWidget *parent)
    : QWidget(parent)
    , m_limits(limits)
{
    setObjectName("stepChart");
    setAccessibleName(tr("Pass rate of forks, with 95% intervals"));
    setMinimumSize(380, 220);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
}

void StepChart::setScores(const QMap<int, trial::Score> &scores, std::optional<int> stepAtFault)
{
    m_scores = scores;
    m_fault = stepAtFault;
    QStringList points;
    for (const auto &[step, score] : scores.asKeyValueRange())
        points << tr("after step %1: %2 of %3").arg(step).arg(score.passed).arg(score.runs);
    setAccessibleDescription(points.join("; "));
    update();
}

QRectF StepChart::plotArea() const
{
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(3.4 * line, 3.4 * line, -1.4 * line, -3.2 * line);
}

QPointF StepChart::placeOf(double step, double rate) const
{
    const QRectF area = plotArea();
    const double across =
        (step - m_limits.firstStep + 0.5) / std::max(1, m_limits.lastStep - m_limits.firstStep);
    return {area.left() + (area.width() * across), area.bottom() - (area.height() * rate)};
}

void StepChart::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.drawText(rect().adjusted(8, 6, 0, 0), Qt::AlignTop, accessibleName());
    if (m_fault)
        paintFault(painter, *m_fault);
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isRoomy = placeOf(1, 0).x() - placeOf(0, 0).x() > fontMetrics().horizontalAdvance("00/00") * 2;
    for (const auto &[step, score] : std::as_const(m_scores).asKeyValueRange()) {
        const QPointF point = placeOf(step, score.rate());
        paintScore(painter, plotArea(), point.x(), score, toneColor(palette(), Tone::Accent));
        painter.setPen(palette().color(QPalette::Text));
        if (isRoomy)
            painter.drawText(point + QPointF(2 * chartPointRadius, -chartPointRadius),
                             tr("%1/%2").arg(score.passed).arg(score.runs));
    }
}

/// It lies between the forks that do it again and those that keep it.
void StepChart::paintFault(QPainter &painter, int step) const
{
    const QPointF top = placeOf(step - 0.5, 1);
    painter.fillRect(QRectF(top, plotArea().bottomRight()), toneBackground(palette(), Tone::Bad));
    painter.setPen(toneColor(palette(), Tone::Bad));
    painter.drawLine(top, placeOf(step - 0.5, 0));
    const int line = fontMetrics().height();
    painter.drawText(QRectF(top.x() - 60, top.y() - line - 4, 120, line), Qt::AlignHCenter,
                     tr("Step %1").arg(step));
}

void StepChart::paintAxes(QPainter &painter) const
{
    const int line = fontMetrics().height();
    const QRectF area = plotArea();
    paintRateAxis(painter, area, palette());
    const int stride =
        qCeil((m_limits.lastStep - m_limits.firstStep) * 2.2 * line / std::max(1.0, area.width()));
    for (int step = m_limits.firstStep; step < m_limits.lastStep; step += std::max(1, stride)) {
        const QPointF foot = placeOf(step, 0);
        painter.drawText(QRectF(foot.x() - 40, foot.y() + 6, 80, line), Qt::AlignHCenter,
                         step == 0 ? tr("start") : QString::number(step));
    }
    painter.drawText(QRectF(area.left(), area.bottom() + line + 10, area.width(), line), Qt::AlignHCenter,
                     tr("The last step that the fork keeps"));
}

} // namespace reins
