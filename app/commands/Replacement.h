#pragma once

#include "util/Result.h"

namespace reins {

/// A stretch of a text, and what takes its place.
struct Replacement
{
    qsizetype start = 0;
    qsizetype length = 0;
    QString text;
};

/// Finds the one place that `old` means in a text whose lines end in \n. If it is nowhere as written, white
/// space and the kind of quotes do not count, and the new text takes on the indentation and quotes that are
/// there. A failure tells the model where the nearest lines are.
Result<Replacement> findReplacement(const QString &text, const QString &old, const QString &replacement,
                                    const QString &fileName);

/// For the model: the lines that a stretch touches and those beside them, after their numbers.
QString linesAround(const QString &text, qsizetype start, qsizetype length);

} // namespace reins
