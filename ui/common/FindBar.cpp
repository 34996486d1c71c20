#include "ui/common/FindBar.h"

#include "ui/common/FormParts.h"
#include "ui/common/ToolButton.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>

namespace reins {

FindBar::FindBar(QWidget *searched)
    : m_searched(searched)
    , m_text(new QLineEdit)
    , m_outcome(makeHint())
{
    m_text->setObjectName("findHere");
    m_text->setAccessibleName(tr("Text to find"));
    m_text->setPlaceholderText(tr("Find"));
    m_outcome->setObjectName("findOutcome");
    m_outcome->setWordWrap(false);
    QToolButton *previous =
        makeIconButton(themedIcon("up"), tr("Previous match (Shift+Return)"), "findPrevious");
    QToolButton *next = makeIconButton(themedIcon("down"), tr("Next match (Return)"), "findNext");
    QToolButton *close = makeIconButton(themedIcon("cross"), tr("Close (Escape)"), "closeFind");
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 0);
    layout->setSpacing(4);
    layout->addWidget(m_text, 1);
    for (QWidget *widget : QWidgetList{m_outcome, previous, next, close})
        layout->addWidget(widget, 0, Qt::AlignVCenter);
    hide();

    connect(m_text, &QLineEdit::textEdited, this,
            [this](const QString &text) { emit findWanted(text, false); });
    connect(previous, &QToolButton::clicked, this, [this] { emit findWanted(m_text->text(), true); });
    connect(next, &QToolButton::clicked, this, [this] { emit findWanted(m_text->text(), false); });
    connect(close, &QToolButton::clicked, this, &FindBar::dismiss);
}

FindBar *FindBar::around(const QWidget *widget)
{
    for (; widget; widget = widget->parentWidget()) {
        if (auto *bar = widget->findChild<FindBar *>(QString(), Qt::FindDirectChildrenOnly))
            return bar;
    }
    return nullptr;
}

void FindBar::present()
{
    show();
    m_text->setFocus();
    m_text->selectAll();
}

void FindBar::showOutcome(bool found)
{
    m_outcome->setText(found ? QString() : tr("Not found"));
}

void FindBar::dismiss()
{
    m_searched->setFocus();
    hide();
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit findWanted(m_text->text(), event->modifiers().testFlag(Qt::ShiftModifier));
    else
        QWidget::keyPressEvent(event);
}

} // namespace reins
