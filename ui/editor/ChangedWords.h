#pragma once

#include <QList>

namespace reins {

class CodeEditor;

/// Shows a diff with a frame around the words that changed, since one line of a prompt is a whole paragraph.
void showDiffOfProse(CodeEditor *viewer, const QString &diff);

} // namespace reins
