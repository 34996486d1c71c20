#pragma once

#include "core/Async.h"
#include "core/Model.h"
#include "core/Result.h"

#include <functional>

namespace reins {

struct ChatError
{
    /// Unavailable: the server did not answer, even after retries. Refused: it said no, and would again.
    enum class Kind : quint8 { Cancelled, Unavailable, Refused };

    Kind kind = Kind::Unavailable;
    /// Names the cause, the URL and the remedy, and never the key.
    QString message;
};

struct ChatObserver
{
    /// The reply so far, at most 30 times a second. Both are empty when a retry starts again.
    std::function<void(const QString &text, const QString &reasoning)> progress;
    /// A line for the user about a retry, or a parameter that was given up.
    std::function<void(const QString &notice)> notice;
};

using ChatResult = std::expected<ChatReply, ChatError>;

/// Speaks Chat Completions. Use it on one thread, and keep it until its tasks have ended.
class ChatClient
{
public:
    /// A request that is too long for the window is no error: it gives a reply with Finish::Overflow. A reply
    /// without usage figures has usage.estimated set and zero counts, for the caller to fill in.
    Task<ChatResult> complete(Endpoint endpoint, ChatRequest request, ChatObserver observer,
                              std::stop_token stop);

    /// The server's chat models, by name.
    Task<Result<QStringList>> listModels(Endpoint endpoint, std::stop_token stop);
};

} // namespace reins
