#pragma once

#include "agent/FigureText.h"
#include "events/Hold.h"
#include "options/RunOptions.h"
#include "ui/common/Theme.h"

namespace reins {

Tone statusTone(RunStatus status);

/// Such as "Needs your approval".
QString waitingText(Hold::Kind kind);

/// Names them all in one phrase.
QString editsText(const QList<LastingEdit> &edits);

/// Whether the text can stand beside a title, whole.
bool fitsOnALine(const QString &text);

QString approvalModeText(ApprovalMode mode);

} // namespace reins
