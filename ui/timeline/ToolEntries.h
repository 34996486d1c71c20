#pragma once

#include "ui/timeline/TimelineEntry.h"

namespace reins {

/// Puts into a step's row of `tools` as much of its words and calls as has arrived. Once the reply is whole,
/// each call has a row of its own.
void showPartialCalls(TimelineEntry &step, const QString &text, const QString &calls);

} // namespace reins
