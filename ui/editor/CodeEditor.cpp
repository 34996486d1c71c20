#include "ui/editor/CodeEditor.h"

#include "ui/common/FindBar.h"
#include "ui/common/Theme.h"
#include "ui/common/Zoom.h"
#include "ui/editor/Highlighter.h"

#include <QEvent>
#include <QFontDatabase>
#include <QKeyEvent>
#include <QStringDecoder>
#include <Qsci/qscicommandset.h>

#include <utility>

namespace reins {

CodeEditor::CodeEditor(QWidget *parent)
    : QsciScintilla(parent)
    , m_highlighter(new Highlighter(this))
{
    setLayoutDirection(Qt::LeftToRight);
    setAccessibleDescription(tr("Ctrl+Tab leaves the editor."));
    setUtf8(true);
    setTabWidth(4);
    setIndentationsUseTabs(false);
    setMarginWidth(1, 0);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setWrapIndentMode(WrapIndentSame);
    setExtraAscent(1);
    setExtraDescent(1);
    SendScintilla(SCI_SETMARGINLEFT, 0UL, 6L);
    // Jumping to the end of a long text must not wait for all of it to be coloured.
    SendScintilla(SCI_SETIDLESTYLING, SC_IDLESTYLING_TOVISIBLE);
    releaseShortcuts();
    applyPalette();
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitMargin);
    Zoom::instance()->follow(this, [this](int points) {
        zoomTo(points);
        fitMargin();
    });
}

FindBar *CodeEditor::makeFindBar()
{
    auto *bar = new FindBar(this);
    connect(bar, &FindBar::findWanted, this, [this, bar](const QString &wanted, bool backwards) {
        // While the text is being typed, the match that it has so far may grow.
        const bool stays = backwards || selectedText().compare(wanted, Qt::CaseInsensitive) != 0;
        SendScintilla(SCI_SETEMPTYSELECTION,
                      SendScintilla(stays ? SCI_GETSELECTIONSTART : SCI_GETSELECTIONEND));
        bar->showOutcome(wanted.isEmpty() || findFirst(wanted, false, false, false, true, !backwards));
    });
    return bar;
}

CodeEditor::~CodeEditor()
{
    setColourable(true);
}

void CodeEditor::setLanguageFor(const QString &fileName)
{
    m_highlighter->setLanguageFor(fileName);
    applyPalette();
}

void CodeEditor::setColourable(bool colourable)
{
    if (colourable == (m_colourableDocument == nullptr))
        return;
    if (colourable) {
        SendScintilla(SCI_SETDOCPOINTER, 0UL, m_colourableDocument);
        SendScintilla(SCI_RELEASEDOCUMENT, 0UL, std::exchange(m_colourableDocument, nullptr));
        return;
    }
    const int tab = tabWidth();
    m_colourableDocument = SendScintillaPtrResult(SCI_GETDOCPOINTER);
    SendScintilla(SCI_ADDREFDOCUMENT, 0UL, m_colourableDocument);
    const long plain = SendScintilla(SCI_CREATEDOCUMENT, 0UL, long{SC_DOCUMENTOPTION_STYLES_NONE});
    SendScintilla(SCI_SETDOCPOINTER, 0UL, plain);
    SendScintilla(SCI_RELEASEDOCUMENT, 0UL, plain);
    setUtf8(true);
    setTabWidth(tab);
}

void CodeEditor::setLineNumbersVisible(bool visible)
{
    m_lineNumbers = visible;
    setMarginLineNumbers(0, visible);
    fitMargin();
}

void CodeEditor::setWrapping(bool wrap)
{
    setWrapMode(wrap ? WrapWord : WrapNone);
}

void CodeEditor::setText(const QString &text)
{
    clear();
    setScrollWidth(1);
    loadMore(text.toUtf8());
}

void CodeEditor::loadMore(QByteArrayView utf8)
{
    const bool readOnly = isReadOnly();
    SendScintilla(SCI_SETREADONLY, 0UL);
    SendScintilla(SCI_SETUNDOCOLLECTION, 0UL);
    SendScintilla(SCI_APPENDTEXT, static_cast<uintptr_t>(utf8.size()), utf8.data());
    SendScintilla(SCI_SETUNDOCOLLECTION, 1UL);
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    SendScintilla(SCI_SETSAVEPOINT);
    SendScintilla(SCI_SETREADONLY, readOnly ? 1UL : 0UL);

    const long end = SendScintilla(SCI_GETLINEENDPOSITION, 0UL);
    if (SendScintilla(SCI_GETCHARAT, end) != '\r')
        setEolMode(EolUnix);
    else
        setEolMode(SendScintilla(SCI_GETCHARAT, end + 1) == '\n' ? EolWindows : EolMac);
    fitMargin();
}

QString CodeEditor::text() const
{
    using Flag = QStringDecoder::Flag;
    return QStringDecoder(QStringDecoder::Utf8, Flag::ConvertInitialBom)(utf8());
}

QByteArray CodeEditor::utf8() const
{
    return {static_cast<const char *>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)), length()};
}

bool CodeEditor::event(QEvent *event)
{
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return QsciScintilla::event(event);
    const auto *key = static_cast<QKeyEvent *>(event);
    if ((key->key() != Qt::Key_Tab && key->key() != Qt::Key_Backtab)
        || !key->modifiers().testFlag(Qt::ControlModifier))
        return QsciScintilla::event(event);
    // Past QScintilla, which would keep the keyboard.
    const bool forward = !key->modifiers().testFlag(Qt::ShiftModifier);
    if (event->type() == QEvent::KeyPress)
        QWidget::focusNextPrevChild(forward); // NOLINT(bugprone-parent-virtual-call)
    event->accept();
    return true;
}

void CodeEditor::changeEvent(QEvent *event)
{
    // QsciScintilla answers EnabledChange with fixed colours of its own.
    QsciScintilla::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::EnabledChange)
        applyPalette();
}

/// Scintilla claims many keys that no other text field does, and the window would never see them.
void CodeEditor::releaseShortcuts()
{
    using enum QsciCommand::Command;
    for (const auto command :
         {LineCut, LineDelete, LineCopy, LineTranspose, SelectionDuplicate, SelectionLowerCase,
          SelectionUpperCase, ParaUp, ParaUpExtend, ParaDown, ParaDownExtend, WordPartLeft,
          WordPartLeftExtend, WordPartRight, WordPartRightExtend, Cancel, ZoomIn, ZoomOut})
        standardCommands()->find(command)->setKey(0);
    standardCommands()->find(Redo)->setAlternateKey(QKeySequence("Ctrl+Shift+Z")[0].toCombined());
}

void CodeEditor::applyPalette()
{
    const QPalette colors = palette();
    const QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    const QColor base = colors.color(QPalette::Active, QPalette::Base);
    const QColor ink =
        isEnabled() ? colors.color(QPalette::Active, QPalette::Text) : toneColor(colors, Tone::Muted);
    SendScintilla(SCI_STYLESETFONT, STYLE_DEFAULT, fixed.family().toUtf8().constData());
    SendScintilla(SCI_STYLESETSIZE, STYLE_DEFAULT, QFontInfo(fixed).pointSize());
    SendScintilla(SCI_STYLESETFORE, STYLE_DEFAULT, ink);
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, base);
    SendScintilla(SCI_STYLECLEARALL);
    m_highlighter->applyPalette();

    setCaretForegroundColor(ink);
    setSelectionBackgroundColor(colors.color(QPalette::Active, QPalette::Highlight));
    setSelectionForegroundColor(colors.color(QPalette::Active, QPalette::HighlightedText));
    setMarginsBackgroundColor(base);
    setMarginsForegroundColor(toneColor(colors, Tone::Muted));
    fitMargin();
}

void CodeEditor::fitMargin()
{
    if (m_lineNumbers)
        setMarginWidth(0, QString::number(std::max(lines(), 10)) + '0');
    else
        setMarginWidth(0, 0);
}

CodeEditor *makeDiffViewer(const QString &objectName, const QString &accessibleName)
{
    auto *viewer = new CodeEditor;
    viewer->setObjectName(objectName);
    viewer->setAccessibleName(accessibleName);
    viewer->setLanguageFor("changes.diff");
    viewer->setReadOnly(true);
    return viewer;
}

} // namespace reins
