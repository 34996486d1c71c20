#pragma once

#include "chat/Chat.h"

#include <optional>

namespace reins {

struct Strategy;

/// What a reply does, without the reasons that it gives: its calls, its action or its answer.
QString gistOf(const ChatReply &reply, const Strategy &strategy);

/// A line for each thing that tries do, the commonest first. An empty gist is a try that has no reply.
QString agreementText(const QStringList &tries, const std::optional<QString> &inTheRun);

} // namespace reins
