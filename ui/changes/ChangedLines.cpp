#include "ui/changes/ChangedLines.h"

#include "ui/changes/DiffSheet.h"
#include "ui/common/Theme.h"
#include "ui/workspace/FileEditor.h"
#include "util/Async.h"

namespace reins {

void markChangedLines(FileEditor *editor, Engine *engine, const QString &run)
{
    onReady(reviewChanges(*engine, run, 0, editor->file().relativePath), editor,
            [editor](const Result<QList<FileDiff>> &files) {
                constexpr int added = 0;
                constexpr int removed = 1;
                if (!files || editor->hasEdits())
                    return;
                editor->markerDeleteAll();
                editor->setMarginWidth(1, 4);
                for (const int marker : {added, removed}) {
                    editor->markerDefine(QsciScintilla::LeftRectangle, marker);
                    editor->setMarkerBackgroundColor(
                        toneColor(editor->palette(), marker == added ? Tone::Good : Tone::Bad), marker);
                }
                for (const DiffRow &row : DiffSheet::of(*files, 0).rows) {
                    const int line = std::max(0, row.presentLine - 1);
                    if (row.kind == DiffRow::Kind::Added)
                        editor->markerDelete(line, removed);
                    if (row.kind == DiffRow::Kind::Added || row.kind == DiffRow::Kind::Removed)
                        editor->markerAdd(line, row.kind == DiffRow::Kind::Added ? added : removed);
                }
            });
}

} // namespace reins
