#pragma once

#include "core/EnumNames.h"

#include <QDateTime>
#include <QJsonObject>

#include <array>

namespace reins {

/// What the journal records. Events of one effect share `effect`, a key that is unique within their step; an
/// effect made inside a command has the command's key, a slash, and its own position. In a branch, a key
/// begins with the branch's name and a colon.
enum class EventType : quint8 {
    /// A start or a resume: options (RunOptions), resumed, context_window. A fork's own events begin with
    /// one that has parent and fork_step too.
    Run,
    /// The user changed the approval rules or the hold switch: options.
    Options,
    /// The user said something: text. If it tells of files that they put back, also rewind: scope, step and
    /// paths.
    Message,
    /// The agent as drafted or changed: name, role, goals, by ("model" or "user").
    Agent,
    /// What a step read from the world: effect, value.
    Value,
    /// A proposed model call: effect, purpose, model, tokens, exact_tokens. Engine::request() has the rest.
    Request,
    /// The same, as the user edited it. Has lasting when only the run's lasting edits changed it.
    RequestEdited,
    /// effect, purpose, the fields of ChatReply, and cost when the price is known; breakpoint if it is to be
    /// held. One that the user wrote or edited has by ("user") and costs nothing. An edit has edited too, and
    /// follows the original, so the last reply of an effect is the one that counts.
    Reply,
    /// A held reply was let through as it was: effect.
    Released,
    /// Something to show: effect, kind, and by kind
    ///   thoughts: text, reasoning, plan, criticism, speak
    ///   review, unusable, warning: text
    ///   notice: text, and page (PageSpan) if it says that the model is shown only that much of a page
    ///   summary: text, the running summary as it now stands
    ///   window: text, server, windows (tokens by model, as the server told them), context_window
    ///   search-fallback: text; another search provider may be chosen
    ///   unseen-links: text, urls, and file unless they are in the answer
    Note,
    /// A proposed command: effect, name, args, class, and own if the strategy chose it.
    Command,
    /// Something waits for the user: effect, kind (Hold::Kind), breakpoint, and name and args, or question.
    Held,
    /// effect, verdict ("approved", "rejected" or "review"), by ("user" or "rules"), args if edited,
    /// feedback.
    /// An approval is the intent to act, and is on disk before the command starts.
    Decision,
    /// A command was left before it changed anything, and starts again on resume: effect.
    Suspended,
    /// effect, name, ok, output, data, keep, ms. A rejected command has one too, with rejected set.
    Result,
    /// A page that was read: effect, url, title, characters, links (those spelt out in it).
    /// Engine::sourceText() has its text.
    Source,
    /// A call for embeddings: effect, model, usage, and cost when the price is known.
    Embedding,
    /// The answer to a question: effect, question, text (absent when nobody was there). For a consultation,
    /// also topic, choice, label, and subject if it was edited.
    Answer,
    /// A snapshot: by ("agent", "user" or "rewind"), count, and but for the user's, changes: a list of path,
    /// change ("added", "changed" or "deleted") and kind (FileState::Kind).
    Files,
    /// The end of a step: the changes to the strategy's state, and interrupted if it was cut short.
    Checkpoint,
    /// The MCP tools on offer from here on: tools, a list of server, name, description, class, and
    /// input_schema and output_schema as text.
    Tools,
    /// status, then answer, or reason and cause (StopCause); also steps, tokens, and cost when known.
    /// With changed_check_files if the agent changed what its check consists of.
    End,
};
constexpr auto namesOf(EventType /*unused*/)
{
    return std::array{"run",    "options",  "message",   "agent",   "value", "request",    "request_edited",
                      "reply",  "released", "note",      "command", "held",  "decision",   "suspended",
                      "result", "source",   "embedding", "answer",  "files", "checkpoint", "tools",
                      "end"};
}

struct Event
{
    /// The run's UUID.
    QString run;
    /// Counts a run's events from 1.
    qint64 seq = 0;
    int step = 1;
    EventType type = EventType::Note;
    /// Milliseconds since the epoch.
    qint64 time = 0;
    QJsonObject data;

    [[nodiscard]] QString effect() const { return data["effect"].toString(); }
    [[nodiscard]] bool insideCommand() const { return effect().contains('/'); }
};

} // namespace reins
