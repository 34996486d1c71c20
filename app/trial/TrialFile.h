#pragma once

#include "trial/Trial.h"

namespace reins::trial {

/// The tasks that come with Reins, as a path for loadTrialFile().
QString suitePath();

/// Reads a trial file and the files that it names. A failure gives the line. The base options are the
/// caller's to set.
Result<Trial> loadTrialFile(const QString &path);

} // namespace reins::trial
