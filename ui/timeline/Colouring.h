#pragma once

#include "ui/common/Theme.h"

namespace reins {

/// A stretch of text to colour. Stretches come in order and do not overlap.
struct TonedSpan
{
    qsizetype start = 0;
    qsizetype length = 0;
    Tone tone = Tone::Muted;
};

// For rich text, which the editors' lexers cannot colour.
QList<TonedSpan> pythonSpans(const QString &code);
QList<TonedSpan> diffSpans(const QString &diff);

} // namespace reins
