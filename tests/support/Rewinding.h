#pragma once

#include "engine/fork/Fork.h"
#include "engine/rewind/Rewind.h"
#include "support/EngineRig.h"

namespace reins::test {

/// Previews a rewind of the rig's run and makes all of it. Gives what went wrong, or nothing.
QString rewindAll(EngineRig &rig, const RewindTarget &target);

/// A fork of the rig's run as the fork point suggests it, in a new folder.
ForkRequest forkRequestAt(EngineRig &rig, int step, ForkRequest::Start start = ForkRequest::Start::AsUsual);
/// Starts it, and makes it the run that the rig follows. Gives the failure, or nothing.
QString followFork(EngineRig &rig, const ForkRequest &request);

/// Sets the rig up for a run that writes "first" to note.txt and ends. Its model goes by the prompt alone, so
/// it serves forks too. An API may follow the strategy, as in "tools/responses".
void scriptNote(EngineRig &rig, const QString &strategy);
/// A row with the column "strategy" for each that scriptNote() takes.
void addStrategyRows();

} // namespace reins::test
