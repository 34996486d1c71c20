#include "ui/approvals/AgentCard.h"

#include "ui/common/AgentForm.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace reins {

AgentCard::AgentCard(const Hold &hold)
    : HoldCard(hold, tr("Check the agent that the model drafted"))
    , m_form(new AgentForm)
{
    m_form->setAgent(subject<AgentProfile>());
    body()->addWidget(m_form);
    QPushButton *accept = addButton(tr("Start with these goals"), "confirmAgent", "check");
    buttons()->addStretch();

    connect(m_form, &AgentForm::changed, this,
            [this, accept] { accept->setEnabled(!m_form->agent().goals.isEmpty()); });
    connect(accept, &QPushButton::clicked, this,
            [this] { emit decided(decision::UseAgent{m_form->agent()}); });
}

QSize AgentCard::sizeHint() const
{
    const auto goals = static_cast<int>(subject<AgentProfile>().goals.size());
    return HoldCard::sizeHint() + QSize(0, goals * 2 * fontMetrics().height());
}

void AgentCard::confirm()
{
    if (hasBeenSeen() && !m_form->agent().goals.isEmpty())
        emit decided(decision::UseAgent{m_form->agent()});
}

void AgentCard::edit()
{
    m_form->findChild<QLineEdit *>()->setFocus();
}

} // namespace reins
