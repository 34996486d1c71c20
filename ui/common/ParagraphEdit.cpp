#include "ui/common/ParagraphEdit.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QMetaMethod>
#include <QMimeData>
#include <QtMath>

#include <algorithm>

namespace reins {

ParagraphEdit::ParagraphEdit(int minimumLines, int maximumLines, QWidget *parent)
    : QTextEdit(parent)
    , m_minimumLines(minimumLines)
    , m_maximumLines(maximumLines)
{
    setAcceptRichText(false);
    setTabChangesFocus(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    document()->setDocumentMargin(3);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &QWidget::updateGeometry);
}

void ParagraphEdit::setValue(const QString &text)
{
    QTextDocument shown;
    shown.setPlainText(text);
    m_given = text;
    m_givenAsShown = shown.toPlainText();
    setPlainText(text);
}

QString ParagraphEdit::value() const
{
    const QString shown = toPlainText();
    return shown == m_givenAsShown ? m_given : shown.trimmed();
}

QSize ParagraphEdit::sizeHint() const
{
    const auto heightOf = [this](int lines) {
        return (lines * (fontMetrics().lineSpacing() + 1)) + qCeil(2 * document()->documentMargin());
    };
    const int text =
        std::clamp(qCeil(document()->size().height()), heightOf(m_minimumLines), heightOf(m_maximumLines));
    return {fontMetrics().averageCharWidth() * 20, text + (2 * frameWidth())};
}

void ParagraphEdit::keyPressEvent(QKeyEvent *event)
{
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isReturn && !event->modifiers().testFlag(Qt::ShiftModifier))
        emit returnPressed();
    else
        QTextEdit::keyPressEvent(event);
}

/// A spreadsheet offers its cells as a picture too, and a browser offers a picture's address.
bool ParagraphEdit::takesAsPicture(const QMimeData *source) const
{
    return source->hasImage() && (source->text().isEmpty() || source->hasUrls())
           && isSignalConnected(QMetaMethod::fromSignal(&ParagraphEdit::picturePasted));
}

bool ParagraphEdit::canInsertFromMimeData(const QMimeData *source) const
{
    return takesAsPicture(source) || QTextEdit::canInsertFromMimeData(source);
}

void ParagraphEdit::insertFromMimeData(const QMimeData *source)
{
    if (takesAsPicture(source))
        emit picturePasted(source->imageData().value<QImage>());
    else
        QTextEdit::insertFromMimeData(source);
}

} // namespace reins
