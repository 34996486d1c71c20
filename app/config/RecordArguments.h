#pragma once

#include "options/RunOptions.h"

class QCommandLineParser;

namespace reins {

/// For `record`. Only the window can hold a program's calls, since the program has the terminal.
void addRecordArguments(QCommandLineParser &parser, bool mayHold);
/// For Engine::record().
Result<RunOptions> recordingOptionsOf(const QCommandLineParser &parser, const QStringList &command);

} // namespace reins
