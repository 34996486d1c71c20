#pragma once

#include "engine/replay/Replay.h"

namespace reins {

class Journal;

/// Runs a recorded program in the sandbox, and answers its calls from the recording until one differs. It
/// works on a copy of today's workspace without the recording's changes, since the program may be among its
/// files. No server is asked, and nothing is kept. It blocks.
Result<ReplayReport> replayProgram(Journal &journal, const QString &run, RunOptions options,
                                   const std::stop_token &stop);

} // namespace reins
