#pragma once

#include <QStringList>

namespace reins {

/// The words of a text that are worth searching for, in order and in lower case. Scripts that are written
/// without spaces give overlapping pairs of characters.
QStringList searchWords(const QString &text);

/// Parts of at most the given length that join up to the text, ending at a paragraph, line, sentence or word
/// where they can.
QStringList splitIntoParts(const QString &text, qsizetype length);

} // namespace reins
