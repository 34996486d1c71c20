#pragma once

#include "ui/timeline/Markdown.h"
#include "ui/timeline/StyledCursor.h"

namespace reins {

/// A first block that is an ordinary paragraph continues the cursor's block. The others follow it, with the
/// given margin. Nothing is loaded: a picture becomes a link.
void writeMarkdown(StyledCursor &cursor, const QList<MarkdownBlock> &blocks, qreal margin);
bool opensWithParagraph(const QList<MarkdownBlock> &blocks);

} // namespace reins
