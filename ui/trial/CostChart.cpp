#include "ui/trial/CostChart.h"

#include "trial/Reports.h"
#include "ui/common/Theme.h"
#include "ui/trial/ChartParts.h"

#include <QPainter>
#include <QtMath>

#include <cmath>

namespace reins {

constexpr int chartTicks = 4;

/// The least round number that is no smaller.
static double roundTickStep(double least)
{
    const double unit = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 3, 4, 5, 6, 8}) {
        if (factor * unit >= least)
            return factor * unit;
    }
    return 10 * unit;
}

CostChart::CostChart(QWidget *parent)
    : QWidget(parent)
{
    setObjectName("costChart");
    setMinimumSize(320, 190);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    setStandings({});
}

void CostChart::setStandings(QList<trial::Standing> standings)
{
    standings.removeIf([](const trial::Standing &standing) { return standing.score.runs == 0; });
    m_standings = std::move(standings);
    m_inDollars = std::ranges::all_of(m_standings, [](const auto &one) { return one.meanCost.has_value(); })
                  && std::ranges::any_of(m_standings, [](const auto &one) { return one.meanCost > 0.0; });
    double most = m_inDollars ? 1e-6 : chartTicks;
    QStringList points;
    for (const trial::Standing &standing : std::as_const(m_standings)) {
        most = std::max(most, expenseOf(standing));
        points << tr("%1: %2 at %3")
                      .arg(standing.name, trial::percentText(standing.score.rate()),
                           QString::number(expenseOf(standing)));
    }
    m_tickStep = roundTickStep(1.1 * most / chartTicks);
    setAccessibleName(title());
    setAccessibleDescription(points.join("; "));
    update();
}

double CostChart::expenseOf(const trial::Standing &standing) const
{
    return m_inDollars ? standing.meanCost.value_or(0) : standing.meanTokens;
}

QString CostChart::title() const
{
    return m_inDollars ? tr("Pass rate against cost per run") : tr("Pass rate against tokens per run");
}

QRectF CostChart::plotArea() const
{
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(3.4 * line, 2.6 * line, -2.2 * line, -2 * line);
}

QPointF CostChart::placeOf(double expense, double rate) const
{
    const QRectF area = plotArea();
    return {area.left() + area.width() * expense / (chartTicks * m_tickStep),
            area.bottom() - area.height() * rate};
}

void CostChart::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (m_standings.isEmpty()) {
        painter.setPen(toneColor(palette(), Tone::Muted));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Pass rates are plotted here as runs end."));
        return;
    }
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintVariants(painter);
}

void CostChart::paintAxes(QPainter &painter) const
{
    const int line = fontMetrics().height();
    painter.drawText(rect().adjusted(8, 6, 0, 0), Qt::AlignTop, title());
    paintRateAxis(painter, plotArea(), palette());
    for (int tick = 0; tick <= chartTicks; ++tick) {
        const double expense = tick * m_tickStep;
        const QPointF foot = placeOf(expense, 0);
        painter.drawLine(foot, foot + QPointF(0, 4));
        const QString figure =
            locale().toString(expense, 'f', std::max(0, qCeil(-std::log10(m_tickStep) - 1e-9)));
        painter.drawText(QRectF(foot.x() - 60, foot.y() + 6, 120, line), Qt::AlignHCenter,
                         m_inDollars ? QString('$' + figure) : figure);
    }
}

void CostChart::paintVariants(QPainter &painter) const
{
    constexpr double radius = chartPointRadius;
    QList<QRectF> taken;
    for (const trial::Standing &standing : m_standings) {
        const QPointF point = placeOf(expenseOf(standing), standing.score.rate());
        paintScore(painter, plotArea(), point.x(), standing.score,
                   toneColor(palette(), standing.leads ? Tone::Good : Tone::Accent));
        taken.append(QRectF(point - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)));
    }
    // Each name goes in the nearest free place beside its point.
    for (const trial::Standing &standing : m_standings) {
        const QPointF point = placeOf(expenseOf(standing), standing.score.rate());
        const QString elided = fontMetrics().elidedText(standing.name, Qt::ElideRight, width() / 3);
        const QString name = standing.leads ? tr("%1 (leads)").arg(elided) : elided;
        const QSizeF size = fontMetrics().size(Qt::TextSingleLine, name);
        QRectF box({}, size);
        for (int attempt = 0; attempt < 16; ++attempt) {
            const int rows = attempt / 2;
            const double shift = rows * size.height() * (standing.score.rate() > 0.5 ? 1 : -1);
            box.moveCenter(point
                           + QPointF((attempt % 2 == 0 ? 1 : -1) * (size.width() / 2 + 2 * radius), shift));
            if (box.right() < width() && box.left() > plotArea().left()
                && std::ranges::none_of(taken, [&box](const QRectF &other) { return other.intersects(box); }))
                break;
        }
        taken.append(box);
        painter.fillRect(box, palette().base());
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(box, Qt::AlignCenter, name);
    }
}

} // namespace reins
