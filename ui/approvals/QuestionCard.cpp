#include "ui/approvals/QuestionCard.h"

#include "ui/common/ParagraphEdit.h"

#include <QBoxLayout>
#include <QPushButton>

namespace reins {

QuestionCard::QuestionCard(const Hold &hold)
    : HoldCard(hold, tr("The agent has a question"))
    , m_answer(new ParagraphEdit(2, 5))
{
    auto *question = new ParagraphEdit(1, 6);
    question->setObjectName("question");
    question->setAccessibleName(tr("The agent's question"));
    question->setValue(subject<Consultation>().question);
    question->setReadOnly(true);
    question->setFrameShape(QFrame::NoFrame);
    question->viewport()->setAutoFillBackground(false);
    m_answer->setObjectName("answer");
    m_answer->setAccessibleName(tr("Your answer"));
    m_answer->setPlaceholderText(tr("Your answer"));
    body()->addWidget(question);
    body()->addWidget(m_answer);

    QPushButton *send = addButton(tr("Answer"), "sendAnswer", "send");
    send->setEnabled(false);
    QPushButton *skip = addButton(tr("Let it decide"), "skipQuestion");
    skip->setToolTip(tr("The agent carries on without an answer, and says what it assumed."));
    buttons()->addStretch();

    connect(m_answer, &QTextEdit::textChanged, this,
            [this, send] { send->setEnabled(!m_answer->value().trimmed().isEmpty()); });
    connect(m_answer, &ParagraphEdit::returnPressed, this, &QuestionCard::confirm);
    connect(send, &QPushButton::clicked, this, &QuestionCard::confirm);
    connect(skip, &QPushButton::clicked, this, [this] { emit decided(decision::NoAnswer()); });
}

void QuestionCard::confirm()
{
    if (const QString answer = m_answer->value().trimmed(); !answer.isEmpty())
        emit decided(decision::Answer{answer});
}

void QuestionCard::edit()
{
    m_answer->setFocus();
}

} // namespace reins
