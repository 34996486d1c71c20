#include "ui/editor/SyntaxLexer.h"

#ifdef REINS_SYNTAX_HIGHLIGHTING

#include "ui/common/Theme.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/Theme>
#include <QCoreApplication>
#include <QStringDecoder>
#include <Qsci/qsciscintilla.h>

namespace reins {
namespace {

using KSyntaxHighlighting::Repository;

/// The styles below this one are plain text's and Scintilla's own.
constexpr int firstFormatStyle = QsciScintilla::STYLE_LASTPREDEFINED + 1;
/// A line cannot be coloured in parts, so a longer one stays plain.
constexpr int longestColouredLine = 10'000;

Repository &syntaxRepository()
{
    static auto *const repository = [] {
        auto *created = new Repository;
        created->setParent(QCoreApplication::instance());
        return created;
    }();
    return *repository;
}

} // namespace

SyntaxLexer *SyntaxLexer::createFor(const QString &fileName)
{
    if (fileName.isEmpty())
        return nullptr;
    const auto definition = syntaxRepository().definitionForFileName(fileName);
    if (!definition.isValid())
        return nullptr;
    auto *lexer = new SyntaxLexer;
    lexer->setDefinition(definition);
    return lexer;
}

void SyntaxLexer::applyPalette()
{
    setTheme(syntaxRepository().defaultTheme(isDark(editor()->palette()) ? Repository::DarkTheme
                                                                         : Repository::LightTheme));
    for (const int style : std::as_const(m_styleOfFormat))
        defineStyle(style);
}

void SyntaxLexer::styleText(int start, int end)
{
    const auto lineAt = [this](int position) {
        return static_cast<int>(editor()->SendScintilla(QsciScintilla::SCI_LINEFROMPOSITION, position));
    };
    const int first = std::min(lineAt(start), static_cast<int>(m_lineStates.size()) - 1);
    const int last = lineAt(std::max(start, end - 1));
    m_lineStates.resize(first + 1);
    m_styles.clear();
    for (int line = first; line <= last; ++line)
        m_lineStates.push_back(styleLine(line, m_lineStates.back()));

    startStyling(static_cast<int>(editor()->SendScintilla(QsciScintilla::SCI_POSITIONFROMLINE, first)));
    editor()->SendScintilla(QsciScintilla::SCI_SETSTYLINGEX, static_cast<uintptr_t>(m_styles.size()),
                            m_styles.constData());
}

KSyntaxHighlighting::State SyntaxLexer::styleLine(int line, const KSyntaxHighlighting::State &state)
{
    const int length = editor()->lineLength(line);
    const qsizetype end = m_styles.size() + length;
    KSyntaxHighlighting::State next = state;
    if (length <= longestColouredLine) {
        QByteArray bytes(length, '\0');
        editor()->SendScintilla(QsciScintilla::SCI_GETLINE, line, static_cast<void *>(bytes.data()));
        while (bytes.endsWith('\n') || bytes.endsWith('\r'))
            bytes.chop(1);
        m_line = QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(bytes);
        m_done = 0;
        next = highlightLine(m_line, state);
    }
    m_styles.resize(end, '\0');
    return next;
}

void SyntaxLexer::applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format)
{
    const int unused = firstFormatStyle + static_cast<int>(m_formats.size());
    if (!m_styleOfFormat.contains(format.id()) && unused <= QsciScintilla::STYLE_MAX) {
        m_formats.append(format);
        m_styleOfFormat.insert(format.id(), unused);
        defineStyle(unused);
    }
    styleUpTo(offset, 0);
    styleUpTo(offset + length, m_styleOfFormat.value(format.id()));
}

void SyntaxLexer::styleUpTo(qsizetype offset, int style)
{
    if (offset <= m_done)
        return;
    m_styles.append(QStringView(m_line).mid(m_done, offset - m_done).toUtf8().size(),
                    static_cast<char>(style));
    m_done = offset;
}

void SyntaxLexer::defineStyle(int style)
{
    const KSyntaxHighlighting::Format &format = m_formats.at(style - firstFormatStyle);
    if (format.hasTextColor(theme()))
        editor()->SendScintilla(QsciScintilla::SCI_STYLESETFORE, style, format.textColor(theme()));
    editor()->SendScintilla(QsciScintilla::SCI_STYLESETBOLD, style, format.isBold(theme()) ? 1L : 0L);
    editor()->SendScintilla(QsciScintilla::SCI_STYLESETITALIC, style, format.isItalic(theme()) ? 1L : 0L);
}

} // namespace reins

#endif
