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

/// For rich text, which the editors' lexers cannot colour. The language is its name or its files' ending. An
/// unknown one gets no colours.
QList<TonedSpan> codeSpans(const QString &code, const QString &language);

} // namespace reins
