#include "ui/library/EntryForm.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>

namespace reins {

EntryForm::EntryForm()
    : m_goal(addField(tr("&Goal"), "entryGoal", 1))
    , m_prompt(addField(tr("&Prompt"), "entryPrompt", 2))
    , m_constraints(addField(tr("Co&nstraints, one to a line"), "entryConstraints", 2))
    , m_tips(addField(tr("&Tips, one to a line"), "entryTips", 2))
{
    layout()->setContentsMargins({});
}

QPlainTextEdit *EntryForm::addField(const QString &label, const QString &name, int stretch)
{
    auto *field = new QPlainTextEdit;
    field->setObjectName(name);
    field->setTabChangesFocus(true);
    field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    connect(field, &QPlainTextEdit::textChanged, this, &EntryForm::changed);
    auto *title = new QLabel(label);
    title->setBuddy(field);
    auto *column = layout() != nullptr ? qobject_cast<QBoxLayout *>(layout()) : new QVBoxLayout(this);
    column->addWidget(title);
    column->addWidget(field, stretch);
    return field;
}

void EntryForm::setEntry(const Lessons &entry)
{
    const QSignalBlocker quiet(this);
    m_goal->setPlainText(entry.goal);
    m_prompt->setPlainText(entry.prompt);
    m_constraints->setPlainText(entry.constraints.join('\n'));
    m_tips->setPlainText(entry.tips.join('\n'));
    m_shown.id = entry.id;
    m_shown = this->entry();
}

Lessons EntryForm::entry() const
{
    return {.goal = m_goal->toPlainText(),
            .prompt = m_prompt->toPlainText(),
            .constraints = m_constraints->toPlainText().split('\n', Qt::SkipEmptyParts),
            .tips = m_tips->toPlainText().split('\n', Qt::SkipEmptyParts),
            .id = m_shown.id};
}

} // namespace reins
