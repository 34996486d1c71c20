#include "agent/FigureText.h"

#include "util/Tr.h"

namespace reins {

QString statusText(RunStatus status)
{
    switch (status) {
    case RunStatus::Running:
        return Tr::tr("Running");
    case RunStatus::Paused:
        return Tr::tr("Paused");
    case RunStatus::Finished:
        return Tr::tr("Finished");
    case RunStatus::Failed:
        return Tr::tr("Failed");
    case RunStatus::Interrupted:
        return Tr::tr("Interrupted");
    }
    std::unreachable();
}

QString durationText(qint64 milliseconds)
{
    if (milliseconds < 1000)
        return Tr::tr("%1 ms").arg(milliseconds);
    return Tr::tr("%L1 s").arg(static_cast<double>(milliseconds) / 1000, 0, 'f', 1);
}

QString dollarText(double dollars)
{
    if (dollars > 0 && dollars < 0.000001)
        return Tr::tr("under $0.000001");
    int decimals = 2;
    if (dollars < 0.1)
        decimals = dollars < 0.001 ? 6 : 4;
    QString figure = QString::number(dollars, 'f', decimals);
    for (; decimals > 2 && figure.endsWith('0'); --decimals)
        figure.chop(1);
    return Tr::tr("$%1").arg(figure);
}

} // namespace reins
