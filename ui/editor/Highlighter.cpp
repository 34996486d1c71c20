#include "ui/editor/Highlighter.h"

#include "ui/common/Theme.h"
#include "ui/editor/SyntaxLexer.h"

#include <QFileInfo>
#include <Qsci/qscilexerbash.h>
#include <Qsci/qscilexercmake.h>
#include <Qsci/qscilexercss.h>
#include <Qsci/qscilexerdiff.h>
#include <Qsci/qscilexerhtml.h>
#include <Qsci/qscilexerjava.h>
#include <Qsci/qscilexerjavascript.h>
#include <Qsci/qscilexerjson.h>
#include <Qsci/qscilexermakefile.h>
#include <Qsci/qscilexermarkdown.h>
#include <Qsci/qscilexerproperties.h>
#include <Qsci/qscilexerpython.h>
#include <Qsci/qscilexerruby.h>
#include <Qsci/qscilexersql.h>
#include <Qsci/qscilexerxml.h>
#include <Qsci/qscilexeryaml.h>
#include <Qsci/qsciscintilla.h>

#include <optional>

namespace reins {
namespace {

template <typename Lexer>
QsciLexer *newLexer()
{
    return new Lexer;
}

QsciLexer *lexerFor(const QString &fileName)
{
    const QFileInfo file(fileName);
    const QString suffix = file.suffix().toLower();
    if (suffix == "diff" || suffix == "patch")
        return new QsciLexerDiff;
#ifdef REINS_SYNTAX_HIGHLIGHTING
    if (QsciLexer *lexer = SyntaxLexer::createFor(fileName))
        return lexer;
#endif
    static const QList<std::pair<QStringList, QsciLexer *(*)()>> languages{
        {{"py", "pyi", "pyw"}, newLexer<QsciLexerPython>},
        {{"sh", "bash", "zsh"}, newLexer<QsciLexerBash>},
        {{"json", "jsonl", "ipynb"}, newLexer<QsciLexerJSON>},
        {{"md", "markdown"}, newLexer<QsciLexerMarkdown>},
        {{"yaml", "yml"}, newLexer<QsciLexerYAML>},
        {{"c", "cc", "cpp", "cxx", "h", "hpp"}, newLexer<QsciLexerCPP>},
        {{"js", "mjs", "jsx", "ts", "tsx"}, newLexer<QsciLexerJavaScript>},
        {{"java"}, newLexer<QsciLexerJava>},
        {{"html", "htm"}, newLexer<QsciLexerHTML>},
        {{"xml", "svg"}, newLexer<QsciLexerXML>},
        {{"css"}, newLexer<QsciLexerCSS>},
        {{"sql"}, newLexer<QsciLexerSQL>},
        {{"rb"}, newLexer<QsciLexerRuby>},
        {{"ini", "cfg", "conf", "toml", "env"}, newLexer<QsciLexerProperties>},
        {{"cmake", "CMakeLists.txt"}, newLexer<QsciLexerCMake>},
        {{"mk", "Makefile"}, newLexer<QsciLexerMakefile>},
    };
    for (const auto &[names, create] : languages) {
        if (names.contains(suffix) || names.contains(file.fileName()))
            return create();
    }
    return nullptr;
}

/// Each lexer numbers its styles in its own way, but all describe them in much the same words.
std::optional<Tone> toneOfStyle(const QString &description)
{
    static const QList<std::pair<QStringList, Tone>> tones{
        {{"comment", "block quote", "horizontal rule"}, Tone::Muted},
        {{"unclosed", "error"}, Tone::Bad},
        {{"string", "code", "here document", "value", "iri"}, Tone::Good},
        {{"keyword", "property", "header", "tag", "key", "section", "selector", "link", "target"},
         Tone::Accent},
        {{"number", "name", "decorator", "pre-processor", "scalar", "expansion", "attribute", "list item",
          "variable"},
         Tone::Warning},
    };
    for (const auto &[words, tone] : tones) {
        if (std::ranges::any_of(
                words, [&](const QString &word) { return description.contains(word, Qt::CaseInsensitive); }))
            return tone;
    }
    return std::nullopt;
}

void tintDiffLines(QsciScintilla *editor, std::initializer_list<int> styles, Tone tone)
{
    for (const int style : styles) {
        editor->SendScintilla(QsciScintilla::SCI_STYLESETFORE, style, toneColor(editor->palette(), tone));
        editor->SendScintilla(QsciScintilla::SCI_STYLESETBACK, style,
                              toneBackground(editor->palette(), tone));
        editor->SendScintilla(QsciScintilla::SCI_STYLESETEOLFILLED, style, 1L);
    }
}

void styleDiff(QsciScintilla *editor)
{
    // The lexer takes "+- item" for a patch of a patch. Only the first character counts here.
    constexpr int plusPlus = 8;
    constexpr int plusMinus = 9;
    constexpr int minusPlus = 10;
    constexpr int minusMinus = 11;
    tintDiffLines(editor, {QsciLexerDiff::LineAdded, plusPlus, plusMinus}, Tone::Good);
    tintDiffLines(editor, {QsciLexerDiff::LineRemoved, minusPlus, minusMinus}, Tone::Bad);
    tintDiffLines(editor, {QsciLexerDiff::Position}, Tone::Accent);
    for (const int style : {QsciLexerDiff::Comment, QsciLexerDiff::Command, QsciLexerDiff::Header})
        editor->SendScintilla(QsciScintilla::SCI_STYLESETFORE, style,
                              toneColor(editor->palette(), Tone::Muted));
}

} // namespace

Highlighter::Highlighter(QsciScintilla *editor)
    : QObject(editor)
    , m_editor(editor)
{
    setLanguageFor({});
}

void Highlighter::setLanguageFor(const QString &fileName)
{
    const QsciLexer *previous = std::exchange(m_lexer, lexerFor(fileName));
    if (m_lexer)
        m_lexer->setParent(this);
    if (m_lexer || previous)
        m_editor->setLexer(m_lexer);
    delete previous;
    // Left without any lexer, Scintilla keeps asking for styles whenever it is idle.
    if (!m_lexer)
        m_editor->SendScintilla(QsciScintilla::SCI_SETLEXER, QsciScintilla::SCLEX_NULL);
}

void Highlighter::applyPalette()
{
    if (!m_lexer)
        return;
#ifdef REINS_SYNTAX_HIGHLIGHTING
    if (auto *lexer = dynamic_cast<SyntaxLexer *>(m_lexer)) {
        lexer->applyPalette();
        return;
    }
#endif
    if (qobject_cast<QsciLexerDiff *>(m_lexer)) {
        styleDiff(m_editor);
        return;
    }
    for (int style = 0; style <= QsciScintilla::STYLE_MAX; ++style) {
        if (const auto tone = toneOfStyle(m_lexer->description(style)))
            m_editor->SendScintilla(QsciScintilla::SCI_STYLESETFORE, style,
                                    toneColor(m_editor->palette(), *tone));
    }
}

} // namespace reins
