#include "ui/common/Zoom.h"

#include <algorithm>
#include <utility>

namespace reins {

Zoom *Zoom::instance()
{
    static Zoom zoom;
    return &zoom;
}

void Zoom::setPoints(int points)
{
    points = std::clamp(points, -3, 16);
    if (std::exchange(m_points, points) != points)
        emit changed(points);
}

void Zoom::follow(QObject *context, const std::function<void(int)> &apply) const
{
    connect(this, &Zoom::changed, context, apply);
    apply(m_points);
}

} // namespace reins
