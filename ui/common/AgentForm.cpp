#include "ui/common/AgentForm.h"

#include "ui/common/ParagraphEdit.h"
#include "ui/common/Theme.h"
#include "ui/common/ToolButton.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace reins {

AgentForm::AgentForm(QWidget *parent)
    : QWidget(parent)
    , m_name(new QLineEdit)
    , m_role(new ParagraphEdit(2, 4))
    , m_scroll(new QScrollArea)
    , m_rows(new QVBoxLayout)
    , m_add(new QPushButton(themedIcon("add"), tr("Add goal")))
    , m_constraints(new ParagraphEdit(2, 5))
{
    m_name->setObjectName("agentName");
    m_name->setAccessibleName(tr("Agent's name"));
    m_name->setPlaceholderText(tr("Trip planner"));
    m_role->setObjectName("agentRole");
    m_role->setAccessibleName(tr("Agent's role"));
    m_role->setPlaceholderText(tr("An assistant that plans rail journeys on a small budget"));
    m_constraints->setObjectName("agentConstraints");
    m_constraints->setAccessibleName(tr("Agent's constraints, one on each line"));
    m_add->setObjectName("addGoal");
    m_add->setAutoDefault(false);

    auto *list = new QWidget;
    auto *listLayout = new QVBoxLayout(list);
    listLayout->setContentsMargins({});
    listLayout->addLayout(m_rows);
    listLayout->addWidget(m_add, 0, Qt::AlignLeft);
    listLayout->addStretch();
    m_scroll->setWidget(list);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->viewport()->setAutoFillBackground(false);
    list->setAutoFillBackground(false);

    auto *form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("Name:"), m_name);
    form->addRow(tr("Role:"), m_role);
    form->addRow(tr("Goals:"), m_scroll);
    form->addRow(tr("Constraints:"), m_constraints);

    connect(m_constraints, &QTextEdit::textChanged, this, &AgentForm::changed);
    connect(m_name, &QLineEdit::textChanged, this, &AgentForm::changed);
    connect(m_role, &QTextEdit::textChanged, this, &AgentForm::changed);
    connect(m_role, &ParagraphEdit::returnPressed, this, [this] { m_goals.constFirst()->setFocus(); });
    connect(m_add, &QPushButton::clicked, this, [this] { startGoal(m_goals.size()); });
    setFocusProxy(m_name);
    setAgent({});
}

void AgentForm::setAgent(const AgentProfile &agent)
{
    {
        const QSignalBlocker blocker(this);
        m_name->setText(agent.name);
        m_role->setValue(agent.role);
        m_givenConstraints = agent.constraints;
        m_constraints->setValue(agent.constraints.join('\n'));
        qobject_cast<QFormLayout *>(layout())->setRowVisible(m_constraints, !agent.constraints.isEmpty());
        for (const ParagraphEdit *goal : std::exchange(m_goals, {}))
            delete goal->parentWidget();
        for (const QString &goal : agent.goals)
            insertGoal(m_goals.size(), goal);
        if (m_goals.isEmpty())
            insertGoal(0, {});
        numberGoals();
    }
    emit changed();
}

AgentProfile AgentForm::agent() const
{
    AgentProfile agent{m_name->text().trimmed(), m_role->value(), {}, m_givenConstraints};
    if (m_constraints->value() != m_givenConstraints.join('\n'))
        agent.constraints = m_constraints->value().split('\n', Qt::SkipEmptyParts);
    for (const ParagraphEdit *goal : m_goals) {
        if (const QString text = goal->value(); !text.trimmed().isEmpty())
            agent.goals.append(text);
    }
    return agent;
}

void AgentForm::hideNameAndRole()
{
    auto *form = qobject_cast<QFormLayout *>(layout());
    form->setRowVisible(m_name, false);
    form->setRowVisible(m_role, false);
    setFocusProxy(m_add);
}

ParagraphEdit *AgentForm::insertGoal(qsizetype position, const QString &text)
{
    auto *goal = new ParagraphEdit(1, 6);
    goal->setValue(text);
    goal->setPlaceholderText(tr("Something to achieve"));
    QToolButton *remove =
        makeIconButton(themedIcon("cross", Tone::Muted), tr("Remove this goal"), "removeGoal");

    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(goal);
    layout->addWidget(remove, 0, Qt::AlignTop);
    m_rows->insertWidget(static_cast<int>(position), row);
    m_goals.insert(position, goal);

    connect(goal, &QTextEdit::textChanged, this, &AgentForm::changed);
    connect(goal, &ParagraphEdit::returnPressed, this, [this, goal] {
        if (!goal->value().isEmpty())
            startGoal(m_goals.indexOf(goal) + 1);
    });
    connect(remove, &QToolButton::clicked, this, [this, goal] { removeGoal(goal); });
    return goal;
}

void AgentForm::startGoal(qsizetype position)
{
    ParagraphEdit *goal = insertGoal(position, {});
    numberGoals();
    goal->parentWidget()->show();
    goal->setFocus();
    // The row has no place until the layout has run.
    QTimer::singleShot(0, goal, [this, goal] { m_scroll->ensureWidgetVisible(goal); });
}

void AgentForm::removeGoal(ParagraphEdit *goal)
{
    if (m_goals.size() == 1) {
        goal->setValue({});
        return;
    }
    m_goals.removeOne(goal);
    goal->setObjectName({});
    m_rows->removeWidget(goal->parentWidget());
    goal->parentWidget()->hide();
    goal->parentWidget()->deleteLater();
    numberGoals();
    emit changed();
}

void AgentForm::numberGoals()
{
    QWidget *previous = m_role;
    for (int number = 1; ParagraphEdit * goal : std::as_const(m_goals)) {
        auto *remove = goal->parentWidget()->findChild<QToolButton *>();
        goal->setObjectName(QStringLiteral("goal%1").arg(number));
        goal->setAccessibleName(tr("Goal %1").arg(number));
        remove->setObjectName(QStringLiteral("removeGoal%1").arg(number));
        remove->setAccessibleName(tr("Remove goal %1").arg(number));
        setTabOrder(previous, goal);
        setTabOrder(goal, remove);
        previous = remove;
        ++number;
    }
    setTabOrder(previous, m_add);
    setTabOrder(m_add, m_constraints);
}

} // namespace reins
