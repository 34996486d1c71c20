#pragma once

#include "util/Result.h"

#include <optional>

namespace reins {

/// Finds the program in a Python file that was saved with Markdown fences, and perhaps prose, around it. The
/// lines before it are left blank, so that tracebacks fit the file. Gives nothing for a file with no fences
/// outside its strings, and fails unless exactly one block is Python.
Result<std::optional<QString>> fencedPythonBlock(const QString &text);

/// Whether text with no fences is a program and nothing else. Prose gives itself away by a stray quote, or by
/// two names in a row.
bool isBarePython(QString text);

} // namespace reins
