#include "ui/approvals/PlanCard.h"

#include "strategies/graph/PlanText.h"
#include "ui/common/Banner.h"
#include "ui/common/ParagraphEdit.h"
#include "ui/editor/CodeEditor.h"

#include <QBoxLayout>
#include <QPushButton>

namespace reins {

/// The question is its first line, and any faults follow.
PlanCard::PlanCard(const Hold &hold)
    : HoldCard(hold, std::get<Consultation>(hold.subject).question.section('\n', 0, 0))
    , m_faults(new Banner)
    , m_editor(new CodeEditor)
    , m_feedback(new ParagraphEdit(1, 4))
{
    m_faults->setObjectName("planFaults");
    m_editor->setObjectName("planEditor");
    m_editor->setAccessibleName(tr("The plan as JSON"));
    m_editor->setLanguageFor("plan.json");
    m_editor->setWrapping(true);
    m_editor->setLineNumbersVisible(true);
    m_editor->setText(graph::planJson(subject<Consultation>().subject));
    m_feedback->setObjectName("planFeedback");
    m_feedback->setAccessibleName(tr("Feedback"));
    m_feedback->setPlaceholderText(tr("Or tell the planner what to change"));
    body()->addWidget(m_faults);
    body()->addWidget(m_editor, 1);
    body()->addWidget(m_feedback);

    const auto add = [this](QPushButton *button, const QString &choice, const QString &tip) {
        button->setToolTip(tip);
        connect(button, &QPushButton::clicked, this, [this, choice] { choose(choice); });
        return button;
    };
    add(addButton(tr("Run"), "runPlan", "play"), "run", tr("Its commands are still held (Ctrl+Return)"));
    add(addButton(tr("Explain"), "explainPlan"), "explain", tr("Have the model say what it does"));
    m_check =
        add(addButton(tr("Check and draw"), "checkPlan"), "edit", tr("Check the edit, and run nothing"));
    m_edit = addButton(tr("Edit"), "editPlan");
    m_edit->setToolTip(tr("Change the plan as JSON (Ctrl+E)"));
    buttons()->addStretch();
    QPushButton *again = add(addButton(tr("Plan again"), "planAgain"), "feedback",
                             tr("Ask for another plan, with your feedback"));
    connect(m_edit, &QPushButton::clicked, this, &PlanCard::edit);
    connect(m_feedback, &ParagraphEdit::returnPressed, again, &QPushButton::click);

    m_faults->showMessage(Tone::Bad, subject<Consultation>().question.section('\n', 1));
    setEditing(!m_faults->text().isEmpty());
}

QSize PlanCard::sizeHint() const
{
    constexpr int editorRoom = 60;
    return HoldCard::sizeHint() + QSize(0, m_editor->isHidden() ? 0 : editorRoom);
}

void PlanCard::confirm()
{
    if (!m_feedback->value().trimmed().isEmpty())
        choose("feedback");
    else if (hasBeenSeen())
        choose("run");
}

void PlanCard::edit()
{
    m_editor->show();
    m_editor->setFocus();
    setEditing(true);
}

void PlanCard::setEditing(bool editing)
{
    m_editor->setVisible(editing);
    m_check->setVisible(editing);
    m_edit->setVisible(!editing);
    emit reshaped();
}

void PlanCard::choose(const QString &choice)
{
    const Result<QJsonObject> plan = graph::readPlanJson(m_editor->text());
    if (!plan) {
        m_faults->showMessage(Tone::Bad, plan.error());
        emit reshaped();
        return;
    }
    const QString feedback = choice == "feedback" ? m_feedback->value().trimmed() : QString();
    emit decided(decision::Answer{.text = feedback, .subject = *plan, .choice = choice});
}

} // namespace reins
