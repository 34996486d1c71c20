#include "ui/timeline/TimelineView.h"

#include "ui/timeline/EntryWriter.h"
#include "ui/timeline/TimelineModel.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>

#include <numeric>
#include <utility>

namespace reins {

static constexpr int timelinePageRows = 60;
static constexpr int timelineWindowRows = 3 * timelinePageRows;
/// As many as can be laid out well within a frame.
static constexpr int timelineSlideRows = 8;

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

TimelineView::TimelineView(TimelineModel *model, QWidget *parent)
    : EntryBrowser(parent)
    , m_model(model)
    , m_latest(new QPushButton(tr("Jump to latest"), this))
{
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));

    m_latest->setObjectName("jumpToLatest");
    m_latest->setFocusPolicy(Qt::TabFocus);
    connect(m_latest, &QPushButton::clicked, this, [this] {
        if (m_latest->hasFocus())
            setFocus();
        showLatest();
    });
    connect(this, &QTextBrowser::anchorClicked, this, &TimelineView::followLink);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &TimelineView::scrolled);
    connect(verticalScrollBar(), &QScrollBar::sliderReleased, this, &TimelineView::scrolled);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, &TimelineView::keepUp);
    connectModel();
    showLatest();
}

void TimelineView::connectModel()
{
    connect(m_model, &TimelineModel::rowsInserted, this, &TimelineView::takeNewRows);
    connect(m_model, &TimelineModel::dataChanged, this,
            [this](const QModelIndex &index) { rewriteRow(index.row()); });
}

void TimelineView::showWholeRun(TimelineModel *model)
{
    const int earlierRows = model->firstRowOf(m_model->firstStep());
    m_model->disconnect(this);
    m_model = model;
    m_awaitsWholeRun = false;
    connectModel();
    // These name rows by their old numbers.
    m_toggled.clear();
    if (m_following) {
        showLatest();
    } else {
        const int scroll = verticalScrollBar()->value();
        showFrom(std::min(m_first + earlierRows, model->rowCount()), endRow() - m_first);
        scrollTo(scroll);
        keepUp();
    }
    if (!m_waitingLink.isEmpty())
        openLink(std::exchange(m_waitingLink, {}));
}

void TimelineView::showLatest()
{
    const int rows = m_model->rowCount() > timelinePageRows ? timelineSlideRows : m_model->rowCount();
    showFrom(m_model->rowCount() - rows, rows);
    fillFromAbove();
    m_following = true;
    keepUp();
}

void TimelineView::showStep(int step, const QString &text)
{
    const int row = std::min(m_model->firstRowOf(step), m_model->rowCount() - 1);
    if (row < 0)
        return;
    showFrom(std::max(0, row - (timelinePageRows / 3)), timelinePageRows);
    m_following = false;
    {
        const QScopedValueRollback writing(m_writing, true);
        const int end = positionOf(std::min(m_model->firstRowOf(step + 1), endRow()));
        const QTextCursor found = document()->find(text, positionOf(row));
        const bool inStep = !found.isNull() && found.position() <= end;
        scrollTo(topOf(row) - margin);
        if (inStep)
            setTextCursor(found);
    }
    keepUp();
}

void TimelineView::showFrom(int first, int rows)
{
    const QScopedValueRollback writing(m_writing, true);
    removeRows(m_first, endRow());
    m_first = first;
    insertRows(first, std::min(first + rows, m_model->rowCount()));
}

/// Earlier rows come only by scrolling, so there must be something to scroll.
void TimelineView::fillFromAbove()
{
    const QScopedValueRollback writing(m_writing, true);
    // Until the view is first given a size, nothing is laid out.
    if (document()->textWidth() <= 0)
        return;
    while (m_first > 0 && m_lengths.size() < timelineWindowRows
           && document()->size().height() < 2 * viewport()->height())
        insertRows(std::max(0, m_first - timelineSlideRows), m_first);
}

void TimelineView::scrollTo(int y)
{
    const QScopedValueRollback writing(m_writing, true);
    // Asking for the size finishes the layout, and with it the scroll bar's range.
    verticalScrollBar()->setMaximum(std::max(0, qRound(document()->size().height()) - viewport()->height()));
    verticalScrollBar()->setValue(y);
}

void TimelineView::takeNewRows()
{
    const bool follow = m_following && !textCursor().hasSelection();
    if (follow && m_model->rowCount() - endRow() > timelinePageRows) {
        showLatest();
        return;
    }
    {
        const QScopedValueRollback writing(m_writing, true);
        if (follow && m_model->rowCount() - m_first > timelineWindowRows)
            removeRows(m_first, m_model->rowCount() - timelineWindowRows + timelinePageRows);
        const int anchor = textCursor().anchor();
        const int position = textCursor().position();
        insertRows(endRow(), std::min(m_model->rowCount(), m_first + timelineWindowRows));
        restoreSelection(anchor, position);
    }
    m_following = m_following && endRow() == m_model->rowCount();
    keepUp();
}

void TimelineView::rewriteRow(int row)
{
    if (row < m_first || row >= endRow())
        return;
    {
        const QScopedValueRollback writing(m_writing, true);
        const int anchor = textCursor().anchor();
        const int position = textCursor().position();
        const int start = positionOf(row);
        const int end = positionOf(row + 1);

        QTextCursor cursor(document());
        cursor.beginEditBlock();
        removeTimelineText(cursor, start, end);
        m_lengths[row - m_first] = writeRow(row, start);
        cursor.endEditBlock();

        // A row mostly grows at its end, so a selection inside it keeps its offsets.
        const int newEnd = positionOf(row + 1);
        const auto moved = [=](int at) { return at > end ? at + newEnd - end : std::min(at, newEnd); };
        restoreSelection(moved(anchor), moved(position));
    }
    keepUp();
}

void TimelineView::restoreSelection(int anchor, int position)
{
    QTextCursor cursor = textCursor();
    if (anchor == position || (cursor.anchor() == anchor && cursor.position() == position))
        return;
    const int scroll = verticalScrollBar()->value();
    cursor.setPosition(anchor);
    cursor.setPosition(position, QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scroll);
}

void TimelineView::followLink(const QUrl &link)
{
    // Qt selects a link that is clicked, and a selection would keep the view from following the run.
    QTextCursor cursor = textCursor();
    cursor.clearSelection();
    setTextCursor(cursor);
    openLink(link);
}

void TimelineView::openLink(const QUrl &link)
{
    const QString kind = link.scheme();
    const int row = link.path().section('/', 0, 0).toInt();
    if (kind == "file")
        emit fileChosen(m_model->entry(row).parts.value(link.path().section('/', 1).toInt()).text, 0);
    else if (kind == "answer")
        copyText(m_model->entry(row).parts.value(0).text);
    else if (kind == "fold")
        toggleFold(link.toString(), row);
    else if (m_awaitsWholeRun)
        m_waitingLink = link;
    else
        announceLink(link);
}

void TimelineView::toggleFold(const QString &link, int row)
{
    if (!m_toggled.remove(link))
        m_toggled.insert(link);
    m_following = false;
    rewriteRow(row);
    for (int below = row + 1; link == EntryWriter::stepFoldOf(row) && below < endRow(); ++below) {
        if (m_model->stepRowAbove(below) == row)
            rewriteRow(below);
    }
    m_following = atEnd();
}

void TimelineView::findText(const QString &text, bool backwards)
{
    ++m_searches;
    QTextCursor from = textCursor();
    const bool isInView = from.hasSelection() && m_foundRow >= m_first && m_foundRow < endRow();
    // While the text is being typed, the match that it has so far may grow.
    if (from.selectedText().compare(text, Qt::CaseInsensitive) != 0)
        from.setPosition(from.selectionStart());
    if (text.isEmpty() || (isInView && selectInRow(m_foundRow, text, backwards, from))) {
        emit searched(true);
        return;
    }
    int row = m_first;
    while (row + 1 < endRow() && topOf(row + 1) <= verticalScrollBar()->value())
        ++row;
    searchRows(text, backwards, isInView ? m_foundRow + (backwards ? -1 : 1) : row, m_model->rowCount());
}

bool TimelineView::selectInRow(int row, const QString &text, bool backwards, const QTextCursor &from)
{
    const QTextCursor found =
        document()->find(text, from, backwards ? QTextDocument::FindBackward : QTextDocument::FindFlags());
    if (found.isNull() || found.selectionStart() < positionOf(row)
        || found.selectionEnd() > positionOf(row + 1))
        return false;
    const QScopedValueRollback writing(m_writing, true);
    setTextCursor(found);
    return true;
}

void TimelineView::searchRows(const QString &text, bool backwards, int row, int rowsLeft)
{
    constexpr int rowsAtOnce = 500;
    for (int done = 0; rowsLeft > 0; --rowsLeft, row += backwards ? -1 : 1) {
        if (++done > rowsAtOnce) {
            QTimer::singleShot(0, this, [=, this, search = m_searches] {
                if (search == m_searches)
                    searchRows(text, backwards, row, rowsLeft);
            });
            return;
        }
        row = (row + m_model->rowCount()) % m_model->rowCount();
        if (!m_model->entry(row).plainText().contains(text, Qt::CaseInsensitive))
            continue;
        m_toggled.remove(EntryWriter::stepFoldOf(m_model->stepRowAbove(row)));
        m_following = false;
        showFrom(std::max(0, row - timelineSlideRows), 2 * timelineSlideRows);
        const auto select = [&] {
            scrollTo(topOf(row) - (viewport()->height() / 3));
            QTextCursor edge(document());
            edge.setPosition(positionOf(backwards ? row + 1 : row));
            return selectInRow(row, text, backwards, edge);
        };
        if (!select()) {
            m_toggled.insert(EntryWriter::wholeFoldOf(row));
            rewriteRow(row);
            select();
        }
        m_foundRow = row;
        keepUp();
        break;
    }
    emit searched(rowsLeft > 0);
}

void TimelineView::scrolled()
{
    if (m_writing)
        return;
    if (!verticalScrollBar()->isSliderDown())
        slide();
    m_following = atEnd();
    m_latest->setVisible(!m_following);
}

void TimelineView::slide()
{
    const QScopedValueRollback writing(m_writing, true);
    QScrollBar *bar = verticalScrollBar();
    const bool earlier = bar->value() == bar->minimum() && m_first > 0;
    const bool later = bar->value() == bar->maximum() && endRow() < m_model->rowCount();
    if (earlier == later)
        return;

    const int steadyRow = earlier ? m_first : endRow() - 1;
    const int offset = bar->value() - topOf(steadyRow);
    const bool full = m_lengths.size() >= timelineWindowRows && !textCursor().hasSelection();
    if (earlier) {
        if (full)
            removeRows(endRow() - timelineSlideRows, endRow());
        insertRows(std::max(0, m_first - timelineSlideRows), m_first);
    } else {
        if (full)
            removeRows(m_first, m_first + timelineSlideRows);
        insertRows(endRow(), std::min(endRow() + timelineSlideRows, m_model->rowCount()));
    }
    scrollTo(topOf(steadyRow) + offset);
}

void TimelineView::keepUp()
{
    if (m_writing)
        return;
    const QScopedValueRollback writing(m_writing, true);
    if (m_following && !textCursor().hasSelection())
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    m_latest->setVisible(!atEnd());
}

void TimelineView::insertRows(int first, int end)
{
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    m_first = std::min(m_first, first);
    for (int row = first; row < end; ++row)
        m_lengths.insert(row - m_first, writeRow(row, positionOf(row)));
    cursor.endEditBlock();
}

void TimelineView::removeRows(int first, int end)
{
    QTextCursor cursor(document());
    removeTimelineText(cursor, positionOf(first), positionOf(end));
    m_lengths.remove(first - m_first, end - first);
    if (first == m_first)
        m_first = end;
}

int TimelineView::writeRow(int row, int position)
{
    const int before = document()->characterCount();
    QTextCursor cursor(document());
    cursor.setPosition(position);
    if (m_toggled.isEmpty() || !m_toggled.contains(EntryWriter::stepFoldOf(m_model->stepRowAbove(row))))
        EntryWriter({cursor, palette(), m_workspace}, m_toggled, row).write(m_model->entry(row));
    return document()->characterCount() - before;
}

int TimelineView::positionOf(int row) const
{
    return std::reduce(m_lengths.begin(), m_lengths.begin() + (row - m_first));
}

int TimelineView::topOf(int row) const
{
    const QTextBlock heading = document()->findBlock(positionOf(row) + 1);
    return qRound(document()->documentLayout()->blockBoundingRect(heading).top());
}

bool TimelineView::atEnd() const
{
    return endRow() == m_model->rowCount() && verticalScrollBar()->value() == verticalScrollBar()->maximum();
}

void TimelineView::changeEvent(QEvent *event)
{
    EntryBrowser::changeEvent(event);
    if (event->type() != QEvent::PaletteChange && event->type() != QEvent::FontChange)
        return;
    for (int row = m_first; row < endRow(); ++row)
        rewriteRow(row);
}

void TimelineView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::MoveToEndOfDocument) || event->key() == Qt::Key_End) {
        showLatest();
    } else if (event->matches(QKeySequence::MoveToStartOfDocument) || event->key() == Qt::Key_Home) {
        showFrom(0, timelinePageRows);
        verticalScrollBar()->setValue(0);
        scrolled();
    } else {
        EntryBrowser::keyPressEvent(event);
    }
}

void TimelineView::resizeEvent(QResizeEvent *event)
{
    {
        const QScopedValueRollback writing(m_writing, true);
        EntryBrowser::resizeEvent(event);
    }
    // The scroll bar comes and goes while rows are being written, and resizes the view.
    if (m_following && !m_writing)
        fillFromAbove();
    m_latest->adjustSize();
    m_latest->move(viewport()->geometry().right() - m_latest->width() - margin,
                   height() - m_latest->height() - margin);
    keepUp();
}

} // namespace reins
