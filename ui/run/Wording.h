#pragma once

#include "core/Hold.h"
#include "core/RunStatus.h"
#include "ui/common/Theme.h"

namespace reins {

QString statusText(RunStatus status);
Tone statusTone(RunStatus status);

/// Such as "Needs your approval".
QString waitingText(Hold::Kind kind);

QString durationText(qint64 milliseconds);
/// With enough digits that a small cost does not read as nothing.
QString dollarText(double dollars);

/// Whether the text can stand beside a title, whole.
bool fitsOnALine(const QString &text);

} // namespace reins
