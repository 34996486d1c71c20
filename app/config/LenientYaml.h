#pragma once

#include <QStringList>

namespace reins {

/// The keys of a file that hold sentences, in lower case with underscores.
struct SentenceKeys
{
    QStringList texts;
    QStringList lists;
};

/// People type sentences into Auto-GPT's files, and YAML gives their colons, hashes, brackets and tabs
/// meanings of its own. This puts each such sentence in quotes and spells the keys one way, so that a YAML
/// parser reads what was meant. Every value stays on its line, for the parser's messages.
QString quoteTypedText(const QString &yaml, const SentenceKeys &keys);

} // namespace reins
