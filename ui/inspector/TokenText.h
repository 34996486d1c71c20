#pragma once

#include <QLocale>

namespace reins {

/// A token count, with ≈ before an estimate.
inline QString tokenText(qint64 tokens, bool exact)
{
    const QString number = QLocale().toString(tokens);
    return exact ? number : "≈" + number;
}

} // namespace reins
