#pragma once

#include <QObject>

#include <functional>

namespace reins {

/// How many points larger than usual the text of the timeline and the editors is, for the whole application.
class Zoom : public QObject
{
    Q_OBJECT

public:
    static Zoom *instance();

    [[nodiscard]] int points() const { return m_points; }
    void setPoints(int points);
    void changeBy(int points) { setPoints(m_points + points); }
    /// Calls the function now, and after each change.
    void follow(QObject *context, const std::function<void(int)> &apply) const;

signals:
    void changed(int points);

private:
    int m_points = 0;
};

} // namespace reins
