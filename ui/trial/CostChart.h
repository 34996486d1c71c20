#pragma once

#include "trial/Standings.h"

#include <QWidget>

namespace reins {

/// Each variant's pass rate and interval against its cost, or against its tokens where there is no price.
class CostChart : public QWidget
{
    Q_OBJECT

public:
    explicit CostChart(QWidget *parent = nullptr);

    void setStandings(QList<trial::Standing> standings);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    [[nodiscard]] double expenseOf(const trial::Standing &standing) const;
    [[nodiscard]] QString title() const;
    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] QPointF placeOf(double expense, double rate) const;
    void paintAxes(QPainter &painter) const;
    void paintVariants(QPainter &painter) const;

    QList<trial::Standing> m_standings;
    bool m_inDollars = true;
    double m_tickStep = 1;
};

} // namespace reins
