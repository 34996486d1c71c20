#pragma once

#include <QStringList>

namespace reins::cli {

/// Carries out a command line, the program's name first, and gives the exit status.
int execute(const QStringList &arguments);

} // namespace reins::cli
