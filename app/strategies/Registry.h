#pragma once

#include "core/Result.h"
#include "core/Strategy.h"

namespace reins {

Result<Strategy> findStrategy(const QString &name);

} // namespace reins
