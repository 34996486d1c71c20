#pragma once

#ifdef REINS_SYNTAX_HIGHLIGHTING

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/State>
#include <Qsci/qscilexercustom.h>

#include <vector>

namespace reins {

/// Colours Scintilla's text with KSyntaxHighlighting. It remembers the state at the start of each line, so
/// an edit costs only the lines from there to the end of the view.
class SyntaxLexer : public QsciLexerCustom, private KSyntaxHighlighting::AbstractHighlighter
{
public:
    /// Null when no definition fits the name. The first call with a name loads the definitions' index.
    static SyntaxLexer *createFor(const QString &fileName);

    void applyPalette();

    [[nodiscard]] const char *language() const override { return "KSyntaxHighlighting"; }
    [[nodiscard]] QString description(int /*style*/) const override { return {}; }
    void styleText(int start, int end) override;

private:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format) override;
    KSyntaxHighlighting::State styleLine(int line, const KSyntaxHighlighting::State &state);
    void styleUpTo(qsizetype offset, int style);
    void defineStyle(int style);

    std::vector<KSyntaxHighlighting::State> m_lineStates{1};
    /// The formats met so far, in the order of their Scintilla styles.
    QList<KSyntaxHighlighting::Format> m_formats;
    QHash<int, int> m_styleOfFormat;

    /// The line in hand, how many of its characters are done, and a style for each of their bytes.
    QString m_line;
    qsizetype m_done = 0;
    QByteArray m_styles;
};

} // namespace reins

#endif
