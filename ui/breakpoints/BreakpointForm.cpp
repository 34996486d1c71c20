#include "ui/breakpoints/BreakpointForm.h"

#include "config/Purposes.h"
#include "ui/common/FormParts.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace reins {

static QSpinBox *makeConditionNumber(int increment)
{
    auto *number = new QSpinBox;
    number->setRange(0, 9'999'999);
    number->setSingleStep(increment);
    number->setSpecialValueText(BreakpointForm::tr("any"));
    return number;
}

BreakpointForm::BreakpointForm(QWidget *parent)
    : QWidget(parent)
    , m_holds(new QComboBox)
    , m_purpose(new QComboBox)
    , m_step(makeConditionNumber(1))
    , m_tokens(makeConditionNumber(1000))
    , m_contains(new QLineEdit)
    , m_afterFailure(new QCheckBox(tr("After a failed command")))
{
    m_holds->addItems({tr("a request"), tr("a reply"), tr("a reply with tool calls")});
    m_purpose->addItem(tr("any"));
    for (const QString &purpose : modelPurposes())
        m_purpose->addItem(purpose, purpose);
    m_contains->setPlaceholderText(tr("any text"));
    m_afterFailure->setObjectName("breakAfterFailure");

    auto *left = new QFormLayout;
    addField(left, tr("Hold:"), m_holds, "breakHolds");
    addField(left, tr("Purpose:"), m_purpose, "breakPurpose");
    addField(left, tr("Contains:"), m_contains, "breakContains");
    auto *right = new QFormLayout;
    addField(right, tr("In step:"), m_step, "breakStep");
    addField(right, tr("Least tokens:"), m_tokens, "breakTokens");
    right->addRow(m_afterFailure);
    auto *fields = new QHBoxLayout;
    fields->setSpacing(14);
    fields->addLayout(left, 1);
    fields->addLayout(right);

    QPushButton *add = makeButton(tr("Add"), "saveBreakpoint");
    QPushButton *cancel = makeButton(tr("Cancel"), "cancelBreakpoint");
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(makeHint(tr("It holds what meets all of these.")), 1, Qt::AlignVCenter);
    buttons->addWidget(add);
    buttons->addWidget(cancel);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(fields);
    layout->addLayout(buttons);
    setFocusProxy(m_holds);

    connect(add, &QPushButton::clicked, this, &BreakpointForm::accept);
    connect(cancel, &QPushButton::clicked, this, &BreakpointForm::dismissed);
}

void BreakpointForm::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        accept();
    else if (event->key() == Qt::Key_Escape)
        emit dismissed();
    else
        QWidget::keyPressEvent(event);
}

void BreakpointForm::accept()
{
    emit accepted(
        {.holds = m_holds->currentIndex() == 0 ? Breakpoint::Holds::Request : Breakpoint::Holds::Reply,
         .purpose = m_purpose->currentData().toString(),
         .step = m_step->value(),
         .contains = m_contains->text(),
         .leastTokens = m_tokens->value(),
         .afterFailure = m_afterFailure->isChecked(),
         .withCalls = m_holds->currentIndex() == 2});
    m_purpose->setCurrentIndex(0);
    m_step->setValue(0);
    m_tokens->setValue(0);
    m_contains->clear();
    m_afterFailure->setChecked(false);
}

} // namespace reins
