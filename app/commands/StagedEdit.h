#pragma once

#include "commands/FileEdits.h"
#include "commands/Registry.h"
#include "workspace/Stamp.h"

#include <stop_token>

namespace reins {

/// Writes the draft of a planned edit. Finishing it changes the file, if that still has the stamp. It blocks.
StagedCommand stageEdit(const CommandSetup &setup, const Result<FileEdit> &edit, const Stamp &stamp,
                        const std::stop_token &stop);

} // namespace reins
