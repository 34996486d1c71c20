#pragma once

#include "trial/Bisection.h"

#include <QWidget>

namespace reins {

/// The pass rate of a run's forks by the step after which they begin, each with its interval.
class StepChart : public QWidget
{
    Q_OBJECT

public:
    explicit StepChart(trial::BisectLimits limits, QWidget *parent = nullptr);

    void setScores(const QMap<int, trial::Score> &scores, std::optional<int> stepAtFault);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] QPointF placeOf(double step, double rate) const;
    void paintFault(QPainter &painter, int step) const;
    void paintAxes(QPainter &painter) const;

    trial::BisectLimits m_limits;
    QMap<int, trial::Score> m_scores;
    std::optional<int> m_fault;
};

} // namespace reins
