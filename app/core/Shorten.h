#pragma once

#include <QString>

namespace reins {

class Effects;

/// The text as it is if it fits, or else its start and end around a mark that says how much is missing. The
/// advice goes into that mark.
QString shortenToTokens(const Effects &effects, const QString &text, int tokens, const QString &advice = {});

/// What the marks in a text add up to.
qint64 charactersLeftOut(const QString &text);

} // namespace reins
