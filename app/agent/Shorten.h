#pragma once

#include "util/TextPage.h"

namespace reins {

class Effects;

/// The text as it is if it fits, or else its start and end around a mark that says how much is missing. The
/// advice goes into that mark.
QString shortenToTokens(const Effects &effects, const QString &text, int tokens, const QString &advice = {});

/// The page as it is if it fits, or else as many of its first lines as do.
TextPage shortenToTokens(const Effects &effects, const TextPage &page, int tokens);

/// The most that each of several texts may take of a total, so that the short ones stay whole and the long
/// ones share what is left.
int fairShare(QList<int> sizes, int total);

/// What the marks in a text add up to.
qint64 charactersLeftOut(const QString &text);

} // namespace reins
