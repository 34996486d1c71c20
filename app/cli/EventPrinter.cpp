#include "cli/EventPrinter.h"

#include "cli/Console.h"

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
    if (m_used.calls > 0 && (event.step != m_step || event.is<EndEvent>()))
        Console::print(usageText(std::exchange(m_used, {})));
    m_step = event.step;
    m_used.add(event);
    if (const QString text = eventText(event); !text.isEmpty())
        Console::print(text);
}

} // namespace reins::cli
