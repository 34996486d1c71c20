#pragma once

#include "trial/TrialFolder.h"

#include <QFuture>

namespace reins {

class Engine;

/// Deletes a trial with its runs and their workspaces. One that is running is refused.
QFuture<Result<>> deleteTrial(Engine &engine, const trial::TrialFolder &folder);

/// Frees the space of a run that has been judged. reopenWorkspace() brings its files back.
void removeJudgedWorkspace(Engine &engine, const QString &run, const QString &workspace);

} // namespace reins
