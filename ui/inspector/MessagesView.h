#pragma once

#include <QWidget>

class QCheckBox;
class QLabel;
class QSplitter;
class QToolButton;
class QTreeView;

namespace reins {

class CodeEditor;
class PictureView;
class SectionModel;
class WholePromptView;
struct ChatRequest;
struct Section;

/// A request's sections above the text of the chosen one, or else its whole text. Each keystroke goes
/// straight into the model.
class MessagesView : public QWidget
{
    Q_OBJECT

public:
    explicit MessagesView(SectionModel *sections, QWidget *parent = nullptr);

    void setWholeRequest(const ChatRequest &request);
    void setEditable(bool editable);
    /// Takes the keyboard.
    void editLastSection();

private:
    void setUpTable();
    QLayout *makeButtons();
    void showParts();
    void restoreChoice();
    void choose(int row);
    void showChosen();
    void showPicture(const Section &section);
    void describeCall();
    [[nodiscard]] int chosenRow() const;

    SectionModel *m_sections;
    QSplitter *m_splitter;
    WholePromptView *m_whole;
    QCheckBox *m_readWhole;
    QTreeView *m_table;
    CodeEditor *m_editor;
    PictureView *m_picture;
    QString m_pictureUrl;
    QLabel *m_callLine;
    QToolButton *m_add;
    QToolButton *m_remove;
    /// The row to show in the next request too, or -1 for what is new in it.
    int m_keptRow = -1;
    bool m_editable = false;
    bool m_loading = false;
};

} // namespace reins
