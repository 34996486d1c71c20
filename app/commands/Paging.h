#pragma once

#include "agent/Command.h"
#include "util/Result.h"

namespace reins {

/// The lines that `offset` and `limit` ask for, as far as they fit a result, with their PageSpan as "page" in
/// its data. `file` is empty unless the text is that of a workspace's file.
Result<CommandResult> pageAskedFor(const QString &text, const QJsonObject &args, const QString &remarks,
                                   const QString &file = {});

} // namespace reins
