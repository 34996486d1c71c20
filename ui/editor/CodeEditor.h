#pragma once

#include <Qsci/qsciscintilla.h>

namespace reins {

class FindBar;
class Highlighter;

/// The editor for prompts, arguments, diffs and files. It starts as plain text without line numbers or
/// wrapping, follows the palette, and gives back exactly the text that it was given:
///
///     editor->setLanguageFor("x.json");
///     editor->setText(json);
class CodeEditor : public QsciScintilla
{
    Q_OBJECT

public:
    explicit CodeEditor(QWidget *parent = nullptr);
    ~CodeEditor() override;
    Q_DISABLE_COPY_MOVE(CodeEditor)

    /// Only the name matters. An unknown or empty one means plain text.
    void setLanguageFor(const QString &fileName);
    /// Without colours, a text takes half the memory, and half the time to make room for. Call it while the
    /// editor is empty, and follow it with setLanguageFor().
    void setColourable(bool colourable);
    void setLineNumbersVisible(bool visible);
    void setWrapping(bool wrap);
    /// For the caller to place.
    [[nodiscard]] FindBar *makeFindBar();

    /// Works when read-only too, and leaves the editor unmodified with nothing to undo. New lines that the
    /// user types end as the text's first line does.
    void setText(const QString &text) override;
    /// Adds to the text as part of loading it: unmodified, with nothing to undo.
    void loadMore(QByteArrayView utf8);

    using QsciScintilla::text;
    /// Unlike QsciScintilla's, keeps NUL characters and a leading byte order mark.
    [[nodiscard]] QString text() const;
    [[nodiscard]] QByteArray utf8() const;

protected:
    /// Tab indents, so Ctrl+Tab and Ctrl+Shift+Tab leave.
    bool event(QEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void releaseShortcuts();
    void applyPalette();
    void fitMargin();

    Highlighter *m_highlighter;
    bool m_lineNumbers = false;
    /// QScintilla's own document, while another is in its place.
    void *m_colourableDocument = nullptr;
};

/// A read-only editor for a unified diff.
CodeEditor *makeDiffViewer(const QString &objectName, const QString &accessibleName);

} // namespace reins
