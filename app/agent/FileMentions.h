#pragma once

#include <QString>

namespace reins {

/// Whether a request has the whole name of a file, and no sentence has it after a word such as "not".
bool asksAboutFile(const QString &request, const QString &file);

/// Whether a sentence has the name of a file after such a word, with or without its folders.
bool rulesOutFile(const QString &text, const QString &path);

/// By its ending.
bool isSourceFile(const QString &path);

} // namespace reins
