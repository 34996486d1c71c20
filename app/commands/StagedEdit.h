#pragma once

#include "commands/FileEdits.h"
#include "commands/Registry.h"

#include <stop_token>

namespace reins {

/// Writes the draft of a planned edit. Finishing it changes the file, if that still has its stamp. It blocks.
StagedCommand stageEdit(const CommandSetup &setup, const Result<FileEdit> &edit, const std::stop_token &stop);

} // namespace reins
