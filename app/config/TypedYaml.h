#pragma once

#include <QString>

namespace reins {

/// People type sentences into an agent file, and YAML gives their colons, hashes, brackets and tabs meanings
/// of its own. This puts each such sentence in quotes and spells the keys one way, so that a YAML parser
/// reads what was meant. Every value stays on its line, for the parser's messages.
QString quoteTypedText(const QString &agentFile);

} // namespace reins
