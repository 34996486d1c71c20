#pragma once

#include <QString>

namespace reins {

/// Whether a request has the whole name of a file, and no sentence has it after a word such as "not".
bool asksAboutFile(const QString &request, const QString &file);

/// By its ending.
bool isSourceFile(const QString &path);

} // namespace reins
