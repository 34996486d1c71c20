#pragma once

#include "agent/Effects.h"
#include "events/Event.h"

namespace reins {

/// Thrown when a step that is run again proposes something else than what it did before.
struct StepDiverged : std::exception
{
    explicit StepDiverged(QString reason = {})
        : reason(std::move(reason))
    {
    }

    /// For the user, where the usual reason is not the one.
    QString reason;
};

/// The events of one effect, from its proposal on.
class RecordedEffect
{
public:
    void add(const Event &event) { m_events.append(event); }
    /// The latest of its type, or null.
    [[nodiscard]] const Event *find(EventType type) const;
    /// The payload of that event.
    template <typename Payload>
    [[nodiscard]] std::optional<Payload> latest() const
    {
        const auto found = std::find_if(m_events.crbegin(), m_events.crend(),
                                        [](const Event &event) { return event.is<Payload>(); });
        return found == m_events.crend() ? std::nullopt : std::optional(*found->template as<Payload>());
    }

    [[nodiscard]] bool approved() const;
    /// A command was started, and nobody knows how it ended.
    [[nodiscard]] bool inDoubt() const;
    /// A command that a model chose in its turn, and that was not rejected.
    [[nodiscard]] bool canLoop() const;
    /// A command's outcome as far as it is recorded: without a result, it is "outcome unknown".
    [[nodiscard]] CommandOutcome outcome() const;

private:
    QList<Event> m_events;
};

/// What the journal holds of the step under way, from which its effects are answered after a resume.
class Recording
{
public:
    void add(const Event &event);
    /// Empty for an effect that has not been proposed yet.
    [[nodiscard]] RecordedEffect effect(const EffectKey &key) const { return m_effects.value(key); }

    /// Whether work that would be lost came after an event: a reply, or a request that the user may have
    /// edited.
    [[nodiscard]] bool repliedAfter(qint64 seq) const { return m_lastReply > seq; }
    [[nodiscard]] bool reviewedAfter(qint64 seq) const { return m_lastReview > seq; }
    /// The step has such work, so its prompts must come out as they did.
    [[nodiscard]] bool restsOnPrompts() const { return repliedAfter(0) || reviewedAfter(0); }

    /// The commands that ran, may have run or were rejected, in order.
    [[nodiscard]] QList<CommandOutcome> decidedCommands() const;

private:
    QHash<EffectKey, RecordedEffect> m_effects;
    QList<EffectKey> m_commands;
    qint64 m_lastReply = 0;
    qint64 m_lastReview = 0;
};

} // namespace reins
