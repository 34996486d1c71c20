#pragma once

#include "agent/Command.h"
#include "util/Result.h"

#include <stop_token>

namespace reins {

using BlockingWork =
    std::function<Result<CommandResult>(const QJsonObject &args, const std::stop_token &stop)>;

/// Makes a Command::run of work that blocks. It runs on a worker thread, and a failure becomes a failed
/// result.
decltype(Command::run) blocking(BlockingWork work);

} // namespace reins
