#pragma once

#include "agent/Effects.h"
#include "util/Result.h"

namespace reins {

inline constexpr int unusableRepliesAllowed = 3;

/// Shows an unusable reply's fault, pauses the run after too many in a row, and gives the two messages that
/// tell the model.
QList<Message> objectTo(Effects &effects, const ChatReply &reply, const QString &fault, int attempt);

/// Asks until `read` makes something of the reply. `ask` takes the messages to add to its request, which are
/// none the first time; `read` takes the reply and gives a Result.
template <typename T, typename Ask, typename Read>
Task<T> askUntilUsable(Effects &effects, Ask ask, Read read)
{
    QList<Message> objection;
    for (int attempt = 1;; ++attempt) {
        const ChatReply reply = co_await ask(objection);
        Result<T> value = read(reply);
        if (value)
            co_return std::move(*value);
        objection = objectTo(effects, reply, value.error(), attempt);
    }
}

} // namespace reins
