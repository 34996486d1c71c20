#include "ui/changes/DiffView.h"

#include "ui/common/Theme.h"

#include <QKeyEvent>

namespace reins {

static constexpr int wordsIndicator = QsciScintilla::INDIC_CONTAINER;
static constexpr int undoIndicator = wordsIndicator + 1;
static constexpr int remarkIndicator = wordsIndicator + 2;

static bool isDiffHeading(const DiffRow &row)
{
    return row.kind == DiffRow::Kind::File || row.kind == DiffRow::Kind::Hunk;
}

DiffView::DiffView(QWidget *parent)
    : CodeEditor(parent)
{
    setObjectName("changesDiff");
    setAccessibleName(tr("Changes"));
    setAccessibleDescription(
        tr("Return undoes on a heading, and opens the file on any other line. Ctrl+Tab leaves."));
    setFrameShape(QFrame::NoFrame);
    setReadOnly(true);
    setWrapping(true);
    setMarginType(2, TextMarginRightJustified);
    setMarginMarkerMask(1, 0);
    indicatorDefine(StraightBoxIndicator, wordsIndicator);
    indicatorDefine(TextColorIndicator, undoIndicator);
    indicatorDefine(TextColorIndicator, remarkIndicator);
    setIndicatorHoverStyle(PlainIndicator, undoIndicator);
    applyColours();
    connect(this, &QsciScintilla::indicatorReleased, this, [this](int line) {
        const long position = SendScintilla(SCI_GETCURRENTPOS);
        if (!hasSelectedText() && SendScintilla(SCI_INDICATORVALUEAT, undoIndicator, position) != 0)
            activate(line);
    });
}

void DiffView::applyColours()
{
    using enum DiffRow::Kind;
    for (const auto &[kind, tone] :
         {std::pair(File, Tone::Accent), {Hunk, Tone::Muted}, {Added, Tone::Good}, {Removed, Tone::Bad}}) {
        markerDefine(Background, std::to_underlying(kind));
        setMarkerBackgroundColor(toneBackground(palette(), tone), std::to_underlying(kind));
    }
    QColor wash = toneColor(palette(), Tone::Muted);
    setIndicatorForegroundColor(wash, remarkIndicator);
    wash.setAlpha(60);
    setIndicatorForegroundColor(wash, wordsIndicator);
    setIndicatorOutlineColor(wash, wordsIndicator);
    setIndicatorForegroundColor(toneColor(palette(), Tone::Accent), undoIndicator);
    setIndicatorHoverForegroundColor(toneColor(palette(), Tone::Accent), undoIndicator);
}

void DiffView::showSheet(const DiffSheet &sheet)
{
    m_rows = sheet.rows;
    if (sheet.text == utf8())
        return;
    const int top = firstVisibleLine();
    setText({});
    loadMore(sheet.text);
    // QScintilla would count the characters before each change that it hears of.
    SendScintilla(SCI_SETMODEVENTMASK, 0);
    const auto fill = [this](int indicator, ByteSpan span) {
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(SCI_INDICATORFILLRANGE, static_cast<int>(span.start), static_cast<int>(span.length));
    };
    int highest = 10;
    for (int line = 0; line < m_rows.size(); ++line) {
        const DiffRow &row = m_rows.at(line);
        if (row.kind == DiffRow::Kind::Remark)
            fill(remarkIndicator, {SendScintilla(SCI_POSITIONFROMLINE, line), lineLength(line)});
        else if (row.kind != DiffRow::Kind::Same)
            markerAdd(line, std::to_underlying(row.kind));
        if (row.number > 0)
            setMarginText(line, QString::number(row.number), STYLE_LINENUMBER);
        for (const ByteSpan mark : row.marks)
            fill(isDiffHeading(row) ? undoIndicator : wordsIndicator, mark);
        highest = std::max(highest, row.number);
    }
    setMarginWidth(2, QString::number(highest) + u'0');
    setFirstVisibleLine(top);
}

bool DiffView::scrollToFile(qsizetype file)
{
    const auto heading = std::ranges::find(m_rows, file, &DiffRow::file);
    if (heading == m_rows.end())
        return false;
    const auto line = static_cast<int>(heading - m_rows.begin());
    setCursorPosition(line, 0);
    setFirstVisibleLine(static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, line)));
    return true;
}

int DiffView::currentLine() const
{
    return static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETCURRENTPOS)));
}

void DiffView::activate(int line)
{
    if (line >= m_rows.size())
        return;
    if (const DiffRow row = m_rows.at(line); isDiffHeading(row))
        emit undoWanted(row.file, row.hunk < 0 ? std::nullopt : std::optional(row.hunk));
    else
        emit lineChosen(row.file, row.presentLine);
}

void DiffView::changeEvent(QEvent *event)
{
    CodeEditor::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyColours();
}

void DiffView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        CodeEditor::keyPressEvent(event);
    else if (!event->isAutoRepeat()
             && !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        activate(currentLine());
}

void DiffView::mouseDoubleClickEvent(QMouseEvent * /*event*/)
{
    if (const DiffRow row = m_rows.value(currentLine()); !m_rows.isEmpty())
        emit lineChosen(row.file, row.presentLine);
}

} // namespace reins
