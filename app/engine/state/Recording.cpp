#include "engine/state/Recording.h"

#include <algorithm>

namespace reins {

const Event *RecordedEffect::find(EventType type) const
{
    const auto found = std::ranges::find(m_events.crbegin(), m_events.crend(), type, &Event::type);
    return found == m_events.crend() ? nullptr : &*found;
}

bool RecordedEffect::approved() const
{
    const auto decision = latest<DecisionEvent>();
    return decision && decision->verdict == DecisionEvent::Verdict::Approved;
}

bool RecordedEffect::inDoubt() const
{
    if (!approved() || find(EventType::Result))
        return false;
    const Event *suspended = find(EventType::Suspended);
    return !suspended || suspended->seq < find(EventType::Decision)->seq;
}

bool RecordedEffect::canLoop() const
{
    const Event *proposal = find(EventType::Command);
    return proposal && !proposal->as<CommandEvent>()->own && !proposal->effect.isInBranch()
           && (approved() || !find(EventType::Decision));
}

CommandOutcome RecordedEffect::outcome() const
{
    const auto decision = latest<DecisionEvent>();
    CommandOutcome outcome{.call = latest<CommandEvent>().value_or(CommandEvent()).call,
                           .edited = decision && decision->args};
    if (outcome.edited)
        outcome.call.args = *decision->args;
    if (decision && decision->verdict == DecisionEvent::Verdict::Review) {
        outcome.kind = CommandOutcome::Kind::ReviewRequested;
    } else if (decision && decision->verdict == DecisionEvent::Verdict::Rejected) {
        outcome.kind = CommandOutcome::Kind::Rejected;
        outcome.result = CommandResult::failed(decision->feedback);
    } else if (const auto result = latest<ResultEvent>()) {
        outcome.result = result->result;
        outcome.repeats = result->repeats;
    } else {
        outcome.result = CommandResult::failed(
            "Reins was interrupted while this command ran: outcome unknown. It has not been run again. "
            "Check what it did before you repeat it.");
    }
    return outcome;
}

void Recording::add(const Event &event)
{
    const EffectKey &key = event.effect;
    if (key.isEmpty())
        return;
    // A new proposal takes the place of one that came to nothing.
    if (event.is<RequestEvent, CommandEvent>())
        m_effects.remove(key);
    m_effects[key].add(event);

    if (event.is<CommandEvent>() && !m_commands.contains(key))
        m_commands.append(key);
    if (event.is<ReplyEvent>())
        m_lastReply = event.seq;
    if (const auto *held = event.as<HeldEvent>(); held && held->kind == Hold::Kind::Request)
        m_lastReview = event.seq;
}

QList<CommandOutcome> Recording::decidedCommands() const
{
    QList<CommandOutcome> outcomes;
    for (const EffectKey &key : m_commands) {
        const RecordedEffect command = effect(key);
        if (!key.isInsideCommand() && (command.find(EventType::Result) || command.inDoubt()))
            outcomes.append(command.outcome());
    }
    return outcomes;
}

} // namespace reins
