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
    if (m_used.calls > 0 && (event.step != m_step || event.type == EventType::End))
        Console::print(usageText(std::exchange(m_used, {})));
    m_step = event.step;
    if (event.type == EventType::Reply || event.type == EventType::Embedding)
        count(event.data);
    if (const QString text = eventText(event); !text.isEmpty())
        Console::print(text);
}

void EventPrinter::count(const QJsonObject &call)
{
    if (call["finish"].toString() == nameOf(Finish::Overflow) || call["by"] == "user")
        return;
    const Usage usage = Usage::fromJson(call["usage"].toObject());
    ++m_used.calls;
    m_used.usage.promptTokens += usage.promptTokens;
    m_used.usage.cachedTokens += usage.cachedTokens;
    m_used.usage.completionTokens += usage.completionTokens;
    m_used.usage.estimated = m_used.usage.estimated || usage.estimated;
    if (m_used.cost && call.contains("cost"))
        *m_used.cost += call["cost"].toDouble();
    else
        m_used.cost.reset();
}

} // namespace reins::cli
