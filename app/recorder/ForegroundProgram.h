#pragma once

#include "util/Async.h"
#include "util/Result.h"

#include <QProcessEnvironment>

namespace reins {

/// Runs a program on our own terminal and streams, and gives its exit status as a shell would. Meanwhile the
/// signals that ask for an end are the program's business.
Task<Result<int>> runInForeground(QStringList command, QString folder, QProcessEnvironment environment,
                                  std::stop_token stop);
/// They stay the program's until this call, so that a second Ctrl+C does not cut the last snapshot short.
void takeBackSignals();

} // namespace reins
