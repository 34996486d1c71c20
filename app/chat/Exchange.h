#pragma once

#include "chat/Chat.h"

#include <expected>

namespace reins {

struct ChatError
{
    /// Unavailable: the server did not answer, even after retries. Refused: it said no, and would again.
    enum class Kind : quint8 { Cancelled, Unavailable, Refused };

    Kind kind = Kind::Unavailable;
    /// Names the cause, the URL and the remedy, and never the key.
    QString message;
    /// The server takes no tools for this model.
    bool refusesTools = false;
};

using ChatResult = std::expected<ChatReply, ChatError>;

/// One request to a model, and what came of it. It knows nothing of strategies or workspaces, and a failure
/// is an outcome like any other, so whoever made the request decides what follows. While the user looks at
/// it, it is the subject of a Hold.
struct Exchange
{
    /// The form that is sent.
    [[nodiscard]] const ChatRequest &request() const { return edit ? *edit : original; }
    /// Each is null unless that is the outcome.
    [[nodiscard]] const ChatReply *reply() const { return result && *result ? &**result : nullptr; }
    [[nodiscard]] const ChatError *error() const { return result && !*result ? &result->error() : nullptr; }

    ChatRequest original;
    /// What the user made of it.
    std::optional<ChatRequest> edit;
    /// Nothing until the server, or the user in its place, has answered.
    std::optional<ChatResult> result;
    /// Dollars; nothing when the price is unknown.
    std::optional<double> cost;
};

} // namespace reins
