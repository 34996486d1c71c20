#pragma once

#include "options/Breakpoint.h"

#include <QList>

namespace reins {

/// The breakpoints with one that holds every effect from here on, or with none that does so in this step.
inline QList<Breakpoint> withStepping(QList<Breakpoint> breakpoints, bool stepping, int step)
{
    const Breakpoint every{.holds = Breakpoint::Holds::Everything};
    if (!stepping) {
        breakpoints.removeAll(every);
        breakpoints.removeAll(Breakpoint{.holds = every.holds, .step = step});
    } else if (!breakpoints.contains(every)) {
        breakpoints.append(every);
    }
    return breakpoints;
}

} // namespace reins
