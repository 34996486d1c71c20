#pragma once

#include "cli/EventText.h"
#include "projection/RunProjection.h"

namespace reins::cli {

/// Prints a run's events, given in order, as JSON or as text. As text, each step ends with what it used.
class EventPrinter
{
public:
    explicit EventPrinter(bool json);

    void show(const Event &event);

private:
    bool m_json;
    RunProjection m_run;
};

} // namespace reins::cli
