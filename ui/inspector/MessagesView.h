#pragma once

#include <QWidget>

class QLabel;
class QToolButton;
class QTreeView;

namespace reins {

class CodeEditor;
class SectionModel;

/// A request's sections above the text of the chosen one. Each keystroke goes straight into the model.
class MessagesView : public QWidget
{
    Q_OBJECT

public:
    explicit MessagesView(SectionModel *sections, QWidget *parent = nullptr);

    void setEditable(bool editable);
    /// Takes the keyboard.
    void editLastSection();

private:
    void setUpTable();
    void setUpButtons();
    void restoreChoice();
    void choose(int row);
    void showChosen();
    void describeCall();
    [[nodiscard]] int chosenRow() const;

    SectionModel *m_sections;
    QTreeView *m_table;
    CodeEditor *m_editor;
    QLabel *m_callLine;
    QWidget *m_tools;
    QToolButton *m_add;
    QToolButton *m_remove;
    /// The row to show in the next request too, or -1 for its last.
    int m_keptRow = -1;
    bool m_editable = false;
    bool m_loading = false;
};

} // namespace reins
