#pragma once

#include "agent/RunStatus.h"

/// A run's figures as people read them.
namespace reins {

QString statusText(RunStatus status);
QString durationText(qint64 milliseconds);
/// With enough digits that a small cost does not read as nothing.
QString dollarText(double dollars);

} // namespace reins
