#pragma once

#include <QWidget>

#include <functional>

namespace reins {

/// Says what quitting would do to the runs that are under way, and calls `quit` if the user agrees.
void askBeforeQuitting(QWidget *window, qsizetype liveRuns, bool hasProgram,
                       const std::function<void()> &quit);

} // namespace reins
