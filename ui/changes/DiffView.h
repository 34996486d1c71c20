#pragma once

#include "ui/changes/DiffSheet.h"
#include "ui/editor/CodeEditor.h"

namespace reins {

/// Shows a DiffSheet. A click on "Undo", or Return on its line, asks for that. A double click or Return on
/// any other line asks for the file.
class DiffView : public CodeEditor
{
    Q_OBJECT

public:
    explicit DiffView(QWidget *parent = nullptr);

    /// Keeps the reader's place.
    void showSheet(const DiffSheet &sheet);
    /// False if the sheet does not have it.
    bool scrollToFile(qsizetype file);

signals:
    void undoWanted(qsizetype file, std::optional<int> hunk);
    void lineChosen(qsizetype file, int line);

protected:
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    void applyColours();
    void activate(int line);
    [[nodiscard]] int currentLine() const;

    QList<DiffRow> m_rows;
};

} // namespace reins
