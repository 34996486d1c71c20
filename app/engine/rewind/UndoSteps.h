#pragma once

#include "engine/gates/Snapshots.h"

namespace reins {

/// The work of Effects::undoChanges(). It follows the same plan as a rewind, and makes only the safe changes.
Task<std::optional<QStringList>> undoSteps(RunContext &run, Snapshots &snapshots, EffectKey effect,
                                           int firstStep);

} // namespace reins
