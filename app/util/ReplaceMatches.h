#pragma once

#include <QRegularExpression>

namespace reins {

/// The text with each match replaced by what the function makes of it. What is put in is not searched again.
template <typename Function>
QString replaceMatches(const QString &text, const QRegularExpression &pattern, const Function &replacement)
{
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
        result += QStringView(text).sliced(copied, match.capturedStart() - copied);
        result += replacement(match);
        copied = match.capturedEnd();
    }
    result += QStringView(text).sliced(copied);
    return result;
}

} // namespace reins
