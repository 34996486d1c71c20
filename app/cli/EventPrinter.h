#pragma once

#include "cli/EventText.h"

namespace reins::cli {

/// Prints a run's events, given in order, as JSON or as text. As text, each step ends with what it used.
class EventPrinter
{
public:
    explicit EventPrinter(bool json);

    void show(const Event &event);

private:
    bool m_json;
    int m_step = 0;
    Spending m_used;
};

} // namespace reins::cli
