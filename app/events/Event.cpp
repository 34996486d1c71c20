#include "events/Event.h"

namespace reins {

Event::Event()
    : Event(Note())
{
}

Event::Event(EventPayload payload, EffectKey effect)
    : effect(std::move(effect))
    , m_payload(std::make_shared<const EventPayload>(std::move(payload)))
{
}

const Note *Event::asNote(Note::Kind kind) const
{
    const auto *note = as<Note>();
    return note && note->kind == kind ? note : nullptr;
}

const RequestEvent *Event::request() const
{
    const auto *edit = as<RequestEditedEvent>();
    return edit ? &edit->request : as<RequestEvent>();
}

const RunOptions *Event::options() const
{
    if (const auto *start = as<RunEvent>())
        return start->options.get();
    const auto *change = as<OptionsEvent>();
    return change ? change->options.get() : nullptr;
}

std::optional<int> Event::contextWindow() const
{
    if (const auto *start = as<RunEvent>())
        return start->contextWindow;
    const Note *told = asNote(Note::Kind::Windows);
    return told ? std::optional(told->detailsAs<WindowsNote>().contextWindow) : std::nullopt;
}

} // namespace reins
