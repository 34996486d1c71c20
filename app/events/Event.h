#pragma once

#include "events/EffectKey.h"
#include "events/EventPayloads.h"
#include "util/Visit.h"

namespace reins {

using EventPayload =
    std::variant<RunEvent, OptionsEvent, MessageEvent, AgentEvent, ValueEvent, RequestEvent,
                 RequestEditedEvent, ReplyEvent, ReleasedEvent, Note, CommandEvent, HeldEvent, DecisionEvent,
                 SuspendedEvent, ResultEvent, SourceEvent, EmbeddingEvent, AnswerEvent, FilesEvent,
                 CheckpointEvent, ToolsEvent, DiscardedEvent, PictureEvent, EndEvent>;

/// The payloads in the same order, for storing them and for asking the journal.
enum class EventType : quint8 {
    Run,
    Options,
    Message,
    Agent,
    Value,
    Request,
    RequestEdited,
    Reply,
    Released,
    Note,
    Command,
    Held,
    Decision,
    Suspended,
    Result,
    Source,
    Embedding,
    Answer,
    Files,
    Checkpoint,
    Tools,
    Discarded,
    Picture,
    End
};
constexpr auto namesOf(EventType /*unused*/)
{
    return std::array{
        "run",       "options", "message", "agent",      "value",    "request",   "request_edited", "reply",
        "released",  "note",    "command", "held",       "decision", "suspended", "result",         "source",
        "embedding", "answer",  "files",   "checkpoint", "tools",    "discarded", "picture",        "end"};
}
static_assert(namesOf(EventType()).size() == std::variant_size_v<EventPayload>);

/// One entry of a run's journal. Its payload never changes, and copies share it.
class Event
{
public:
    Event();
    explicit Event(EventPayload payload, EffectKey effect = {});

    /// The payload and the effect, as the journal stores them and as `--json` prints them. A field that is
    /// missing, or of another type, has its default.
    static Event fromJson(EventType type, const QJsonObject &data);
    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] QByteArray toJsonText() const;

    [[nodiscard]] EventType type() const { return static_cast<EventType>(m_payload->index()); }
    [[nodiscard]] const EventPayload &payload() const { return *m_payload; }
    /// Null for another payload. Use it to pick out a few; a reader of whole runs uses visit().
    template <typename Payload>
    [[nodiscard]] const Payload *as() const
    {
        return std::get_if<Payload>(m_payload.get());
    }
    template <typename... Payloads>
    [[nodiscard]] bool is() const
    {
        return (as<Payloads>() || ...);
    }
    /// It does not compile unless there is a handler for every payload. RunState, RunProjection and present()
    /// have no catch-all, so they must each be told of a new one.
    template <typename... Handlers>
    auto visit(const Handlers &...handlers) const
    {
        return std::visit(Overloaded<Handlers...>{handlers...}, *m_payload);
    }

    /// Null unless it is a note of this kind.
    [[nodiscard]] const Note *asNote(Note::Kind kind) const;
    /// Null unless it is a request, proposed or edited.
    [[nodiscard]] const RequestEvent *request() const;
    /// Null unless it sets the run's options.
    [[nodiscard]] const RunOptions *options() const;
    /// Nothing unless it tells the model's window.
    [[nodiscard]] std::optional<int> contextWindow() const;

    /// The run's UUID.
    QString run;
    /// Counts a run's events from 1.
    qint64 seq = 0;
    int step = 1;
    /// Milliseconds since the epoch.
    qint64 time = 0;
    /// Shared by the events of one effect. Empty for those of the run as a whole.
    EffectKey effect;

private:
    std::shared_ptr<const EventPayload> m_payload;
};

} // namespace reins
