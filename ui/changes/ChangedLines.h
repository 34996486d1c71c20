#pragma once

#include <QString>

namespace reins {

class Engine;
class FileEditor;

/// Puts a bar beside the lines of an open file that a run has changed.
void markChangedLines(FileEditor *editor, Engine *engine, const QString &run);

} // namespace reins
