#include "core/Figures.h"

#include "core/Tr.h"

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
    if (dollars > 0 && dollars < 0.0001)
        return Tr::tr("under $0.0001");
    return Tr::tr("$%1").arg(dollars, 0, 'f', dollars > 0 && dollars < 0.01 ? 4 : 2);
}

} // namespace reins
