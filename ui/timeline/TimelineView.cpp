#include "ui/timeline/TimelineView.h"

#include "ui/timeline/EntryWriter.h"
#include "ui/timeline/TimelineModel.h"

#include <QKeyEvent>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTimer>

#include <utility>

namespace reins {

static constexpr int timelinePageRows = 60;
static constexpr int timelineWindowRows = 3 * timelinePageRows;
/// As many as can be laid out well within a frame.
static constexpr int timelineSlideRows = 8;
/// The whole window is laid out again when the view changes its width.
static constexpr int timelineWindowFrames = 6;

TimelineView::TimelineView(TimelineModel *model, QWidget *parent)
    : EntryBrowser(parent)
    , m_model(model)
    , m_text(this, model)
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
    m_text.setRows(model);
    if (m_following) {
        showLatest();
    } else {
        const int scroll = verticalScrollBar()->value();
        const int first = std::min(m_text.first() + earlierRows, model->rowCount());
        showRows(first, std::min(first + m_text.count(), model->rowCount()));
        scrollTo(scroll);
        keepUp();
    }
    if (!m_waitingLink.isEmpty())
        openLink(std::exchange(m_waitingLink, {}));
}

void TimelineView::showLatest()
{
    const int end = m_model->rowCount();
    showRows(m_text.firstWithin(end, end > timelinePageRows ? timelineSlideRows : end), end);
    fillView();
    m_following = true;
    keepUp();
}

void TimelineView::showStep(int step, const QString &text)
{
    const int row = std::min(m_model->firstRowOf(step), m_model->rowCount() - 1);
    if (row < 0)
        return;
    const int endOfStep = std::min(m_model->firstRowOf(step + 1), row + timelinePageRows);
    showRows(m_text.firstWithin(row, timelinePageRows / 3),
             std::max(endOfStep, m_text.endWithin(row, 2 * timelinePageRows / 3)));
    m_following = false;
    fillView();
    {
        const QScopedValueRollback writing(m_writing, true);
        const int end = m_text.positionOf(std::min(m_model->firstRowOf(step + 1), m_text.end()));
        const QTextCursor found = document()->find(text, m_text.positionOf(row));
        const bool inStep = !found.isNull() && found.position() <= end;
        scrollTo(m_text.topOf(row) - margin);
        if (inStep)
            setTextCursor(found);
    }
    keepUp();
}

void TimelineView::showRows(int first, int end)
{
    const QScopedValueRollback writing(m_writing, true);
    m_text.replace(first, end);
}

/// Further rows come only by scrolling, so there must be something to scroll.
void TimelineView::fillView()
{
    const QScopedValueRollback writing(m_writing, true);
    // Until the view is first given a size, nothing is laid out.
    if (document()->textWidth() <= 0)
        return;
    while (m_text.count() < std::min(timelineWindowRows, m_model->rowCount())
           && document()->size().height() < 2 * viewport()->height()) {
        if (m_text.end() < m_model->rowCount() && !m_following)
            m_text.insert(m_text.end(), m_text.endWithin(m_text.end(), timelineSlideRows));
        else if (m_text.first() > 0)
            m_text.insert(m_text.firstWithin(m_text.first(), timelineSlideRows), m_text.first());
        else
            return;
    }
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
    const int rows = m_model->rowCount();
    if (follow && m_text.endWithin(m_text.end(), timelinePageRows) < rows) {
        showLatest();
        return;
    }
    {
        const QScopedValueRollback writing(m_writing, true);
        if (follow && m_text.first() < m_text.firstWithin(rows, timelineWindowRows, timelineWindowFrames))
            m_text.remove(m_text.first(),
                          std::min(m_text.firstWithin(rows, timelineWindowRows - timelinePageRows,
                                                      timelineWindowFrames - 2),
                                   m_text.end()));
        const int anchor = textCursor().anchor();
        const int position = textCursor().position();
        const int limit =
            follow ? rows : m_text.endWithin(m_text.first(), timelineWindowRows, timelineWindowFrames);
        m_text.insert(m_text.end(), m_text.endWithin(m_text.end(), limit - m_text.end()));
        restoreSelection(anchor, position);
    }
    m_following = m_following && m_text.end() == m_model->rowCount();
    keepUp();
}

void TimelineView::rewriteRow(int row)
{
    if (!m_text.has(row))
        return;
    {
        const QScopedValueRollback writing(m_writing, true);
        const int anchor = textCursor().anchor();
        const int position = textCursor().position();
        const int end = m_text.positionOf(row + 1);
        m_text.rewrite(row);

        // A row mostly grows at its end, so a selection inside it keeps its offsets.
        const int newEnd = m_text.positionOf(row + 1);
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
    if (!m_text.toggled().remove(link))
        m_text.toggled().insert(link);
    m_following = false;
    rewriteRow(row);
    for (int below = row + 1; link == EntryWriter::stepFoldOf(row) && below < m_text.end(); ++below) {
        if (m_model->stepRowAbove(below) == row)
            rewriteRow(below);
    }
    m_following = atEnd();
}

void TimelineView::findText(const QString &text, bool backwards)
{
    ++m_searches;
    QTextCursor from = textCursor();
    const bool isInView = from.hasSelection() && m_text.has(m_foundRow);
    // While the text is being typed, the match that it has so far may grow.
    if (from.selectedText().compare(text, Qt::CaseInsensitive) != 0)
        from.setPosition(from.selectionStart());
    if (text.isEmpty() || (isInView && selectInRow(m_foundRow, text, backwards, from))) {
        emit searched(true);
        return;
    }
    searchRows(text, backwards, isInView ? m_foundRow + (backwards ? -1 : 1) : rowAt(0), m_model->rowCount());
}

bool TimelineView::selectInRow(int row, const QString &text, bool backwards, const QTextCursor &from)
{
    const QTextCursor found =
        document()->find(text, from, backwards ? QTextDocument::FindBackward : QTextDocument::FindFlags());
    if (found.isNull() || found.selectionStart() < m_text.positionOf(row)
        || found.selectionEnd() > m_text.positionOf(row + 1))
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
        m_text.toggled().remove(EntryWriter::stepFoldOf(m_model->stepRowAbove(row)));
        m_following = false;
        showRows(m_text.firstWithin(row, timelineSlideRows), m_text.endWithin(row, timelineSlideRows));
        fillView();
        const auto select = [&] {
            scrollTo(m_text.topOf(row) - (viewport()->height() / 3));
            QTextCursor edge(document());
            edge.setPosition(m_text.positionOf(backwards ? row + 1 : row));
            return selectInRow(row, text, backwards, edge);
        };
        if (!select()) {
            m_text.toggled().insert(EntryWriter::wholeFoldOf(row));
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
    const bool earlier = bar->value() == bar->minimum() && m_text.first() > 0;
    const bool later = bar->value() == bar->maximum() && m_text.end() < m_model->rowCount();
    if (earlier == later)
        return;

    const int steadyRow = earlier ? m_text.first() : m_text.end() - 1;
    const int offset = bar->value() - m_text.topOf(steadyRow);
    // Rows make way at the far end, unless they are selected or in view.
    const bool mayRemove = !textCursor().hasSelection();
    if (earlier) {
        const int first = m_text.firstWithin(m_text.first(), timelineSlideRows);
        const int end = std::max(m_text.endWithin(first, timelineWindowRows, timelineWindowFrames),
                                 rowAt(viewport()->height()) + 1);
        if (mayRemove && end < m_text.end())
            m_text.remove(end, m_text.end());
        m_text.insert(first, m_text.first());
    } else {
        const int end = m_text.endWithin(m_text.end(), timelineSlideRows);
        const int first =
            std::min(m_text.firstWithin(end, timelineWindowRows, timelineWindowFrames), rowAt(0));
        if (mayRemove && first > m_text.first())
            m_text.remove(m_text.first(), first);
        m_text.insert(m_text.end(), end);
    }
    scrollTo(m_text.topOf(steadyRow) + offset);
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

int TimelineView::rowAt(int y) const
{
    const int position = cursorForPosition({0, y}).position();
    int row = m_text.first();
    while (row + 1 < m_text.end() && m_text.positionOf(row + 1) < position)
        ++row;
    return row;
}

bool TimelineView::atEnd() const
{
    return m_text.end() == m_model->rowCount()
           && verticalScrollBar()->value() == verticalScrollBar()->maximum();
}

void TimelineView::changeEvent(QEvent *event)
{
    EntryBrowser::changeEvent(event);
    if (event->type() != QEvent::PaletteChange && event->type() != QEvent::FontChange)
        return;
    for (int row = m_text.first(); row < m_text.end(); ++row)
        rewriteRow(row);
}

void TimelineView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::MoveToEndOfDocument) || event->key() == Qt::Key_End) {
        showLatest();
    } else if (event->matches(QKeySequence::MoveToStartOfDocument) || event->key() == Qt::Key_Home) {
        showRows(0, m_text.endWithin(0, timelinePageRows));
        m_following = false;
        fillView();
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
        fillView();
    m_latest->adjustSize();
    m_latest->move(viewport()->geometry().right() - m_latest->width() - margin,
                   height() - m_latest->height() - margin);
    keepUp();
}

} // namespace reins
