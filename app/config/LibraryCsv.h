#pragma once

#include "agent/Lessons.h"
#include "util/Result.h"

namespace reins {

// The prompt library as CSV, with the header Goal,InstantiationPrompt,Constraints,Tips. Loading and saving
// block.

/// Takes the file as exported, or as a spreadsheet saves it again. Rows with the same goal become one entry.
Result<QList<Lessons>> loadLibraryCsv(const QString &path);
/// No cell is written that a spreadsheet would take for a formula.
QByteArray libraryCsv(const QList<Lessons> &entries);
Result<> saveLibraryCsv(const QString &path, const QList<Lessons> &entries);

/// For the user, once an import is done.
QString describeImport(qsizetype entries, qsizetype replaced);

} // namespace reins
