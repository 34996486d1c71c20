#pragma once

#include "util/Result.h"

#include <QStringList>

namespace reins {

/// Splits a command as a shell would, with its quotes, variables and ~. It runs nothing and matches no
/// patterns.
Result<QStringList> shellWordsOf(QString line);

} // namespace reins
