#pragma once

#include <QObject>

class QsciLexer;
class QsciScintilla;

namespace reins {

/// Colours an editor's text: with KSyntaxHighlighting where the build has it, else with QScintilla's lexers.
/// Diffs always take the latter, which can tint whole lines.
class Highlighter : public QObject
{
    Q_OBJECT

public:
    explicit Highlighter(QsciScintilla *editor);

    /// Follow this with applyPalette().
    void setLanguageFor(const QString &fileName);
    /// Sets the styles that differ from the editor's default one.
    void applyPalette();

private:
    QsciScintilla *m_editor;
    QsciLexer *m_lexer = nullptr;
};

} // namespace reins
