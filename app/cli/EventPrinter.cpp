#include "cli/EventPrinter.h"

#include "cli/Console.h"
#include "util/OrderedJson.h"

namespace reins::cli {

EventPrinter::EventPrinter(bool json)
    : m_json(json)
{
}

void EventPrinter::show(const Event &event)
{
    if (m_json) {
        Console::printJson(eventJson(event));
        return;
    }
    const StepRow step = m_run.latestStep();
    if (step.spent.calls > 0 && (event.step != step.number || event.is<EndEvent>()))
        Console::print(usageText(step.spent));
    m_run.add(event);
    // After a resume, the same step is counted anew.
    if (event.is<EndEvent>())
        m_run = RunProjection();
    if (const QString text = eventText(event); !text.isEmpty())
        Console::print(text);
}

} // namespace reins::cli
