#include "ui/wizard/TaskForm.h"

#include "ui/common/FormParts.h"
#include "ui/wizard/ModelForm.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace reins {

static QPlainTextEdit *makeLinesField(const QString &placeholder)
{
    auto *field = new QPlainTextEdit;
    field->setPlaceholderText(placeholder);
    field->setTabChangesFocus(true);
    field->setMinimumHeight(3 * field->fontMetrics().lineSpacing());
    return field;
}

/// An item that was given with several lines stays whole unless the field was changed.
static void readItemLines(const QPlainTextEdit *field, QStringList &items)
{
    if (field->toPlainText() == items.join('\n'))
        return;
    items.clear();
    for (const QString &line : field->toPlainText().split('\n'))
        items.append(line.trimmed());
    items.removeAll(QString());
}

TaskForm::TaskForm(const StrategyGuide &guide, const ModelForm *model, QWidget *parent)
    : QGroupBox(guide.title, parent)
    , m_model(model)
    , m_task(makeLinesField(guide.taskHint))
{
    auto *form = new QFormLayout(this);
    addField(form, tr("%1:").arg(guide.taskLabel), m_task, "strategyTask");
    if (guide.hasLessons)
        addLessons(form);
    for (const StrategyGuide::Role &role : guide.roles)
        addRole(form, role);
    if (!guide.roundsLabel.isEmpty())
        addRounds(form, guide.roundsLabel);
    setFocusProxy(m_task);
    connect(m_task, &QPlainTextEdit::textChanged, this, &TaskForm::changed);
}

void TaskForm::addRounds(QFormLayout *form, const QString &label)
{
    m_rounds = new QSpinBox;
    m_rounds->setRange(1, 1'000'000);
    m_rounds->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_rounds->setToolTip(tr("The run then pauses, and you can allow more."));
    addField(form, tr("%1:").arg(label), m_rounds, "rounds");
}

void TaskForm::addRole(QFormLayout *form, const StrategyGuide::Role &role)
{
    QComboBox *model = makeModelBox();
    addField(form, tr("%1:").arg(role.label), model, qPrintable("modelFor_" + role.purpose));
    m_roles.insert(role.purpose, model);
}

void TaskForm::addLessons(QFormLayout *form)
{
    m_constraints = makeLinesField(tr("Rules to start with, one a line (optional)"));
    m_tips = makeLinesField(tr("Advice to start with, one a line (optional)"));
    m_keepFailed = new QCheckBox(tr("Keep the file changes of a failed episode"));
    m_keepFailed->setObjectName("keepFailedEpisodes");
    addField(form, tr("Constraints:"), m_constraints, "constraints");
    addField(form, tr("Tips:"), m_tips, "tips");
    form->addRow(QString(), m_keepFailed);
}

void TaskForm::setOptions(const RunOptions &options)
{
    m_task->setPlainText(options.goal());
    for (const auto &[purpose, model] : m_roles.asKeyValueRange())
        model->setEditText(options.purposeModels.value(purpose));
    if (m_rounds)
        m_rounds->setValue(options.rounds);
    if (m_keepFailed) {
        m_constraints->setPlainText(options.constraints.join('\n'));
        m_tips->setPlainText(options.tips.join('\n'));
        m_keepFailed->setChecked(options.keepFailedEpisodes);
    }
}

void TaskForm::applyTo(RunOptions &options) const
{
    options.task = m_task->toPlainText().trimmed();
    options.agent = {};
    for (const auto &[purpose, field] : m_roles.asKeyValueRange()) {
        if (const QString model = field->currentText().trimmed(); model.isEmpty())
            options.purposeModels.remove(purpose);
        else
            options.purposeModels.insert(purpose, model);
    }
    if (m_rounds)
        options.rounds = m_rounds->value();
    if (m_keepFailed) {
        readItemLines(m_constraints, options.constraints);
        readItemLines(m_tips, options.tips);
        options.keepFailedEpisodes = m_keepFailed->isChecked();
    }
}

QString TaskForm::problem() const
{
    if (m_task->toPlainText().trimmed().isEmpty())
        return tr("Type what you want of the agent, or try an example.");
    return {};
}

void TaskForm::showEvent(QShowEvent *event)
{
    QGroupBox::showEvent(event);
    for (QComboBox *field : std::as_const(m_roles)) {
        const QString chosen = field->currentText();
        field->clear();
        field->addItems(m_model->listedModels());
        field->setCurrentIndex(field->findText(chosen));
        field->setEditText(chosen);
        field->lineEdit()->setPlaceholderText(tr("The run's model, %1").arg(m_model->model()));
    }
}

} // namespace reins
