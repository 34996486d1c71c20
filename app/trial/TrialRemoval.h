#pragma once

#include "trial/TrialFolder.h"

#include <QFuture>

namespace reins {

class Engine;

/// Deletes a trial with its runs and their workspaces. One that is running is refused.
QFuture<Result<>> deleteTrial(Engine &engine, const trial::TrialFolder &folder);

} // namespace reins
