#include "ui/timeline/EntryBrowser.h"

#include "ui/common/Bidi.h"
#include "ui/common/Zoom.h"
#include "ui/timeline/EntryWriter.h"
#include "ui/timeline/TimelinePictures.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QFontInfo>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextDocumentFragment>
#include <QToolTip>

#include <optional>

namespace reins {

EntryBrowser::EntryBrowser(QWidget *parent)
    : QTextBrowser(parent)
{
    setAccessibleDescription(tr("Left and Right choose a link, and Return follows it."));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTextInteractionFlags(Qt::TextBrowserInteraction);
    document()->setDocumentMargin(margin);
    // Each row starts a block of its own, which leaves the document's first block empty.
    QTextCharFormat unseen;
    unseen.setFontPointSize(1);
    QTextCursor(document()).setBlockCharFormat(unseen);
    Zoom::instance()->follow(this, [this](int points) {
        QFont zoomed;
        if (points != 0)
            zoomed.setPointSizeF(QFontInfo(QApplication::font()).pointSizeF() + points);
        setFont(zoomed);
    });
}

void EntryBrowser::setPictures(TimelinePictures *pictures)
{
    m_pictures = pictures;
    connect(pictures, &TimelinePictures::ready, viewport(), qOverload<>(&QWidget::update));
}

void EntryBrowser::announceLink(const QUrl &link)
{
    const QString kind = link.scheme();
    const QString target = targetOfLink(link);
    if (kind == "open")
        emit fileChosen(target.section(u':', 1), target.section(u':', 0, 0).toInt());
    else if (kind == "web")
        QDesktopServices::openUrl(QUrl(target));
    else if (kind == "copy")
        copyText(target);
    else if (kind == "request")
        emit requestChosen(target.toLongLong());
    else if (kind == "source")
        emit sourceChosen(target.toLongLong());
    else if (kind == "settings")
        emit searchProviderWanted();
    else if (kind == "allow")
        emit hostWanted(target);
    else if (kind == "reveal")
        emit revealWanted(target);
    else if (kind == "reach")
        emit grantWanted({target}, {});
    else if (kind == "read")
        emit grantWanted({}, {target});
    else if (kind == "changes")
        emit changesChosen(target.toInt());
    else if (kind == "rewind")
        emit rewindChosen(target.toLongLong());
    else if (kind == "fork")
        emit forkWanted(target.toInt());
}

void EntryBrowser::copyText(const QString &text)
{
    QGuiApplication::clipboard()->setText(text);
    QToolTip::showText(QCursor::pos(), tr("Copied"), this, {}, 1000);
}

void EntryBrowser::wheelEvent(QWheelEvent *event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        QTextBrowser::wheelEvent(event);
    else if (event->angleDelta().y() != 0)
        Zoom::instance()->changeBy(event->angleDelta().y() > 0 ? 1 : -1);
}

QMimeData *EntryBrowser::createMimeDataFromSelection() const
{
    auto *data = new QMimeData;
    data->setText(withoutIsolates(textCursor().selection().toPlainText()));
    return data;
}

bool EntryBrowser::focusNextPrevChild(bool next)
{
    return QWidget::focusNextPrevChild(next); // NOLINT(bugprone-parent-virtual-call): past the links.
}

void EntryBrowser::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::MoveToNextChar) || event->matches(QKeySequence::MoveToPreviousChar))
        selectLink(event->key() == Qt::Key_Right);
    else
        QTextBrowser::keyPressEvent(event);
}

void EntryBrowser::selectLink(bool next)
{
    const QRect inView = viewport()->rect();
    QTextCursor cursor = textCursor();
    if (cursor.atStart() || !inView.intersects(cursorRect()))
        cursor = cursorForPosition(next ? inView.topLeft() : inView.bottomRight());
    std::optional<QTextFragment> found;
    for (QTextBlock block = cursor.block(); block.isValid() && !found;
         block = next ? block.next() : block.previous()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment span = part.fragment();
            const bool nearer = next ? !found && span.position() >= cursor.selectionEnd()
                                     : span.position() < cursor.selectionStart();
            if (nearer && span.charFormat().isAnchor())
                found = span;
        }
    }
    if (!found)
        return;
    cursor.setPosition(found->position());
    cursor.setPosition(found->position() + found->length(), QTextCursor::KeepAnchor);
    setTextCursor(cursor);
}

void EntryBrowser::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    constexpr qreal padding = StyledCursor::panelPadding;
    const qreal right = viewport()->width() - margin;
    const QTextBlock top = cursorForPosition({0, 0}).block();
    for (QTextBlock block = top.previous().isValid() ? top.previous() : top; block.isValid();
         block = block.next()) {
        QRectF area = document()->documentLayout()->blockBoundingRect(block);
        area.translate(0, -verticalScrollBar()->value());
        if (area.top() > viewport()->height() + EntryWriter::sectionGap)
            break;
        const QTextBlockFormat format = block.blockFormat();
        if (format.hasProperty(StyledCursor::panelProperty)) {
            area.setLeft(margin + format.leftMargin() - padding);
            area.setRight(right);
            painter.setBrush(format.colorProperty(StyledCursor::panelProperty));
            painter.drawRoundedRect(area.adjusted(0, 1 - padding, 0, padding - 1), 4, 4);
        } else if (format.hasProperty(StyledCursor::pictureProperty) && m_pictures) {
            const qreal left = margin + format.leftMargin();
            m_pictures->paint(painter, QRectF(left, area.top(), right - left, TimelinePictures::height),
                              format.stringProperty(StyledCursor::pictureProperty), palette());
        } else if (format.hasProperty(StyledCursor::ruleProperty)) {
            const int y = qRound(area.top()) - (EntryWriter::sectionGap / 2) + 2;
            painter.fillRect(QRectF(margin, y, right - margin, 1),
                             format.colorProperty(StyledCursor::ruleProperty));
        }
    }
    painter.end();
    QTextBrowser::paintEvent(event);
}

} // namespace reins
