#pragma once

#include "events/EventPayloads.h"
#include "util/Result.h"

#include <stop_token>

namespace reins {

/// Copies the attached files into the workspace, unless they are there, and gives the message that tells the
/// agent of them and holds the pictures. It blocks.
Result<MessageEvent> messageWithAttachments(const QString &text, const QList<Attachment> &attachments,
                                            const QString &workspace, const std::stop_token &stop);

} // namespace reins
