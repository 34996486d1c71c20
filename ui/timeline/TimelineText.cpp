#include "ui/timeline/TimelineText.h"

#include "ui/timeline/EntryWriter.h"
#include "ui/timeline/Markdown.h"
#include "ui/timeline/TimelineRows.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextEdit>

#include <numeric>

namespace reins {

/// As many table cells as can be laid out in a frame.
static constexpr qsizetype cellsInAFrame = 250;

/// Roughly what its Markdown costs to lay out, in table cells. All other text is folded to a few lines.
static qsizetype layoutCostOf(const TimelineEntry &entry)
{
    constexpr qsizetype charactersLikeACell = 50;
    qsizetype cost = 0;
    for (const TimelinePart &part : entry.parts) {
        const QStringView text =
            part.isMarkdown ? QStringView(part.text).left(longestMarkdown) : QStringView();
        cost += text.count(u'|') + text.count(u'\n') + (text.size() / charactersLikeACell);
    }
    return cost;
}

static int countWithin(const TimelineRows &rows, int from, int direction, int most, int frames)
{
    qsizetype room = frames * cellsInAFrame;
    int count = 0;
    for (int row = from; count < most && room > 0 && row >= 0 && row < rows.rowCount();
         row += direction, ++count)
        room -= layoutCostOf(rows.entry(row));
    return count;
}

/// The empty first block would take on the look of the last one that is removed.
static void removeTimelineText(QTextCursor &cursor, int start, int end)
{
    cursor.setPosition(start);
    const QTextBlockFormat format = cursor.blockFormat();
    cursor.setPosition(end, QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
    if (start == 0)
        cursor.setBlockFormat(format);
}

TimelineText::TimelineText(QTextEdit *view, const TimelineRows *rows)
    : m_view(view)
    , m_rows(rows)
{
}

void TimelineText::setRows(const TimelineRows *rows)
{
    m_rows = rows;
    // These name rows by their old numbers.
    m_toggled.clear();
}

int TimelineText::positionOf(int row) const
{
    return std::reduce(m_lengths.begin(), m_lengths.begin() + (row - m_first));
}

int TimelineText::topOf(int row) const
{
    const QTextBlock heading = m_view->document()->findBlock(positionOf(row) + 1);
    return qRound(m_view->document()->documentLayout()->blockBoundingRect(heading).top());
}

int TimelineText::endWithin(int first, int most, int frames) const
{
    return first + countWithin(*m_rows, first, 1, most, frames);
}

int TimelineText::firstWithin(int end, int most, int frames) const
{
    return end - countWithin(*m_rows, end - 1, -1, most, frames);
}

void TimelineText::replace(int first, int end)
{
    remove(m_first, this->end());
    m_first = first;
    insert(first, end);
}

void TimelineText::insert(int first, int end)
{
    QTextCursor cursor(m_view->document());
    cursor.beginEditBlock();
    m_first = std::min(m_first, first);
    for (int row = first; row < end; ++row)
        m_lengths.insert(row - m_first, write(row, positionOf(row)));
    cursor.endEditBlock();
}

void TimelineText::remove(int first, int end)
{
    QTextCursor cursor(m_view->document());
    removeTimelineText(cursor, positionOf(first), positionOf(end));
    m_lengths.remove(first - m_first, end - first);
    if (first == m_first)
        m_first = end;
}

void TimelineText::rewrite(int row)
{
    const int start = positionOf(row);
    QTextCursor cursor(m_view->document());
    cursor.beginEditBlock();
    removeTimelineText(cursor, start, positionOf(row + 1));
    m_lengths[row - m_first] = write(row, start);
    cursor.endEditBlock();
}

int TimelineText::write(int row, int position)
{
    QTextDocument *document = m_view->document();
    const int before = document->characterCount();
    QTextCursor cursor(document);
    cursor.setPosition(position);
    if (m_toggled.isEmpty() || !m_toggled.contains(EntryWriter::stepFoldOf(m_rows->stepRowAbove(row))))
        EntryWriter({cursor, m_view->palette(), m_workspace}, m_toggled, row).write(m_rows->entry(row));
    return document->characterCount() - before;
}

} // namespace reins
