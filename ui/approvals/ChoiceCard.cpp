#include "ui/approvals/ChoiceCard.h"

#include "ui/common/ParagraphEdit.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace reins {

ChoiceCard::ChoiceCard(const Hold &hold)
    : HoldCard(hold, tr("The run waits for your choice"))
{
    const auto &asked = subject<Consultation>();
    auto *question = new QLabel(asked.question);
    question->setObjectName("question");
    question->setTextFormat(Qt::PlainText);
    question->setWordWrap(true);
    question->setTextInteractionFlags(Qt::TextSelectableByMouse);
    body()->addWidget(question);
    if (asked.topic == "instructions") {
        auto *text = new QPlainTextEdit(asked.subject["text"].toString());
        text->setObjectName("instructionsText");
        text->setAccessibleName(asked.subject["path"].toString());
        text->setReadOnly(true);
        text->setTabChangesFocus(true);
        body()->addWidget(text, 1);
    }
    for (const Consultation::Choice &choice : asked.choices)
        addChoice(choice);
    buttons()->addStretch();

    QPushButton *pause = addButton(tr("Pause"), "pauseChoice", "pause");
    pause->setToolTip(tr("Decide later; you are asked again when the run resumes"));
    connect(pause, &QPushButton::clicked, this, [this] { emit decided(decision::Pause()); });
}

void ChoiceCard::addChoice(const Consultation::Choice &choice)
{
    const bool isFirst = buttons()->count() == 0;
    QPushButton *button =
        addButton(choice.label, "choice_" + choice.id, isFirst ? QString("check") : QString());
    // What was typed goes with any choice, so that it is not lost.
    connect(button, &QPushButton::clicked, this,
            [this, id = choice.id] { emit decided(decision::Answer{.text = typedText(), .choice = id}); });
    if (isFirst)
        button->setToolTip(tr("%1 (Ctrl+Return)").arg(choice.label));
    if (!choice.takesText || m_text)
        return;

    m_text = new ParagraphEdit(2, 5);
    m_text->setObjectName("choiceText");
    m_text->setAccessibleName(choice.label);
    m_text->setPlaceholderText(tr("Your words, for “%1”").arg(choice.label));
    body()->addWidget(m_text);
    button->setEnabled(false);
    connect(m_text, &QTextEdit::textChanged, this,
            [this, button] { button->setEnabled(!typedText().isEmpty()); });
    connect(m_text, &ParagraphEdit::returnPressed, button, &QPushButton::click);
}

void ChoiceCard::confirm()
{
    if (!typedText().isEmpty() || hasBeenSeen())
        emit decided(decision::Answer{.text = typedText()});
}

void ChoiceCard::edit()
{
    if (m_text)
        m_text->setFocus();
}

QString ChoiceCard::typedText() const
{
    return m_text ? m_text->value() : QString();
}

} // namespace reins
