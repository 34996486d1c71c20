#include "ui/approvals/Cards.h"

#include "ui/common/AgentForm.h"
#include "ui/common/ParagraphEdit.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace reins {

QuestionCard::QuestionCard(const Hold &hold)
    : HoldCard(hold, tr("The agent has a question"))
    , m_answer(new ParagraphEdit(2, 5))
{
    auto *question = new ParagraphEdit(1, 6);
    question->setObjectName("question");
    question->setAccessibleName(tr("The agent's question"));
    question->setValue(hold.question);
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
    connect(skip, &QPushButton::clicked, this,
            [this] { emit decided({.verdict = Decision::Verdict::Nobody}); });
}

void QuestionCard::confirm()
{
    if (const QString answer = m_answer->value().trimmed(); !answer.isEmpty())
        emit decided({.text = answer});
}

void QuestionCard::edit()
{
    m_answer->setFocus();
}

AgentCard::AgentCard(const Hold &hold)
    : HoldCard(hold, tr("Check the agent that the model drafted"))
    , m_form(new AgentForm)
{
    m_form->setAgent(hold.agent);
    body()->addWidget(m_form);
    QPushButton *accept = addButton(tr("Start with these goals"), "confirmAgent", "check");
    buttons()->addStretch();

    connect(m_form, &AgentForm::changed, this,
            [this, accept] { accept->setEnabled(!m_form->agent().goals.isEmpty()); });
    connect(accept, &QPushButton::clicked, this, [this] { emit decided({.agent = m_form->agent()}); });
}

QSize AgentCard::sizeHint() const
{
    const auto goals = static_cast<int>(hold().agent.goals.size());
    return HoldCard::sizeHint() + QSize(0, goals * 2 * fontMetrics().height());
}

void AgentCard::confirm()
{
    if (hasBeenSeen() && !m_form->agent().goals.isEmpty())
        emit decided({.agent = m_form->agent()});
}

void AgentCard::edit()
{
    m_form->findChild<QLineEdit *>()->setFocus();
}

PromptCard::PromptCard(const Hold &hold)
    : HoldCard(hold, tr("The prompt is held for you to review"))
{
    QPushButton *send = addButton(tr("Send"), "sendPrompt", "send");
    send->setToolTip(tr("Send the prompt as the inspector shows it (Ctrl+Return)"));
    QPushButton *change = addButton(tr("Edit"), "editPrompt", "edit");
    change->setToolTip(tr("Edit the prompt in the inspector (Ctrl+E)"));
    QPushButton *write = addButton(tr("Write the reply"), "writeReply");
    write->setToolTip(tr("Answer in the model's place, with no call"));
    buttons()->addStretch();

    connect(send, &QPushButton::clicked, this, &PromptCard::sendWanted);
    connect(change, &QPushButton::clicked, this, &PromptCard::editWanted);
    connect(write, &QPushButton::clicked, this, &PromptCard::writeWanted);
}

} // namespace reins
