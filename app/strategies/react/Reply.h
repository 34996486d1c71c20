#pragma once

#include "agent/Command.h"
#include "chat/Chat.h"
#include "util/Result.h"

#include <optional>

namespace reins::react {

inline constexpr QLatin1StringView stopSequence("\nObservation:");

/// What a reply says to do: an action, or else the final answer.
struct Move
{
    QString thought;
    std::optional<CommandCall> call;
    QString answer;
    /// The reply as far as it counts, for the history.
    QString payload;
};

/// A small model goes on to imagine its later steps, and does so again when it is asked not to.
enum class LaterActions : quint8 { Refused, Ignored };

/// Takes linear time. A failure tells the model what was wrong and what to do instead.
Result<Move> readMove(const ChatReply &reply, const QList<CommandSpec> &tools,
                      LaterActions later = LaterActions::Refused);

/// As much as has arrived of a reply that is still streaming. For display only.
struct PartialMove
{
    QString thought;
    QString action;
    QString input;
    QString answer;
};

PartialMove readPartialMove(const QString &reply);

} // namespace reins::react
