#pragma once

#include <Qsci/qsciscintilla.h>

namespace reins {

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

    /// Only the name matters. An unknown or empty one means plain text.
    void setLanguageFor(const QString &fileName);
    void setLineNumbersVisible(bool visible);
    void setWrapping(bool wrap);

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
    void changeEvent(QEvent *event) override;

private:
    void releaseShortcuts();
    void applyPalette();
    void fitMargin();

    Highlighter *m_highlighter;
    bool m_lineNumbers = false;
};

} // namespace reins
