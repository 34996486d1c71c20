#pragma once

#include "core/Event.h"
#include "core/Hold.h"

namespace reins::cli {

/// `type`, `run` and `step`, and then the event's data.
QByteArray eventJson(const Event &event);

/// Empty for an event that a reader can do without. Long values are shortened.
QString eventText(const Event &event);

/// What one step's model calls came to.
struct StepUsage
{
    int calls = 0;
    Usage usage;
    /// Nothing once a call's price is unknown.
    std::optional<double> cost = 0;
};
QString usageText(const StepUsage &step);

/// All that the user needs to decide. Nothing is shortened.
QString holdText(const Hold &hold);

} // namespace reins::cli
