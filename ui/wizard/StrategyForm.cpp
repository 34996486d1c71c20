#include "ui/wizard/StrategyForm.h"

#include "ui/common/Banner.h"
#include "ui/common/FormParts.h"
#include "ui/wizard/AgentSetupForm.h"
#include "ui/wizard/CheckField.h"
#include "ui/wizard/TaskForm.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QGroupBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QRadioButton>
#include <QStackedWidget>
#include <QStyle>

namespace reins {

StrategyForm::StrategyForm(AgentSetupForm *agent, const ModelForm *model, QWidget *parent)
    : QWidget(parent)
    , m_agent(agent)
    , m_choices(new QButtonGroup(this))
    , m_forms(new QStackedWidget)
    , m_check(new CheckField)
    , m_replacement(new Banner)
{
    m_forms->addWidget(m_agent);
    for (const StrategyGuide &guide : strategyGuides()) {
        if (guide.hasAgent)
            continue;
        auto *form = new TaskForm(guide, model);
        m_tasks.insert(guide.name, form);
        m_forms->addWidget(form);
        connect(form, &TaskForm::changed, this, &StrategyForm::changed);
    }
    auto *choices = new QGroupBox(tr("Strategy"));
    choices->setLayout(makeChoices());
    choices->setFixedWidth(fontMetrics().averageCharWidth() * 36);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(14);
    layout->addWidget(choices);
    layout->addLayout(makeFields(), 1);

    connect(m_agent, &AgentSetupForm::changed, this, &StrategyForm::changed);
    connect(m_choices, &QButtonGroup::idToggled, this, [this](int position, bool chosen) {
        if (chosen)
            choose(strategyGuides().at(position).name);
    });
    connect(m_replacement->addButton(tr("Bring back what I typed"), "undoExample"), &QPushButton::clicked,
            this, [this] { showDraft(m_replaced); });
}

QLayout *StrategyForm::makeChoices()
{
    const int indent = style()->pixelMetric(QStyle::PM_ExclusiveIndicatorWidth)
                       + style()->pixelMetric(QStyle::PM_RadioButtonLabelSpacing);
    auto *layout = new QVBoxLayout;
    layout->setSpacing(0);
    for (int position = 0; const StrategyGuide &guide : strategyGuides()) {
        auto *choice = new QRadioButton(tr("%1 (%2)").arg(guide.title, guide.name));
        choice->setObjectName("strategy_" + guide.name);
        choice->setAccessibleDescription(guide.goodFor);
        m_choices->addButton(choice, position++);
        QLabel *hint = makeHint(guide.goodFor);
        hint->setContentsMargins(indent, 0, 0, 10);
        layout->addWidget(choice);
        layout->addWidget(hint);
    }
    layout->addStretch(1);
    layout->addWidget(makeExamplesButton());
    return layout;
}

QPushButton *StrategyForm::makeExamplesButton()
{
    QPushButton *button = makeButton(tr("Try an example"), "examples");
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    button->setMenu(new QMenu(button));
    for (const Example &example : loadExamples()) {
        button->menu()->addAction(tr("%1 (%2)").arg(example.title, example.options.strategy), this,
                                  [this, example] { showExample(example); });
    }
    return button;
}

QLayout *StrategyForm::makeFields()
{
    auto *check = new QGroupBox(tr("Check"));
    (new QVBoxLayout(check))->addWidget(m_check);
    m_replacement->setObjectName("replacement");

    auto *layout = new QVBoxLayout;
    layout->setSpacing(8);
    layout->addWidget(m_replacement);
    layout->addWidget(m_forms, 1);
    layout->addWidget(check);
    return layout;
}

void StrategyForm::setOptions(const RunOptions &options)
{
    m_drafts.clear();
    RunOptions draft = options;
    draft.strategy = guideFor(options.strategy).name;
    showDraft(draft);
}

void StrategyForm::applyTo(RunOptions &options) const
{
    const RunOptions draft = shownDraft();
    options.strategy = draft.strategy;
    options.task = draft.task;
    options.agent = draft.agent;
    options.check = draft.check;
    options.attempts = draft.attempts;
    options.rounds = draft.rounds;
    options.constraints = draft.constraints;
    options.tips = draft.tips;
    options.keepFailedEpisodes = draft.keepFailedEpisodes;
    options.purposeModels = draft.purposeModels;
}

QString StrategyForm::problem() const
{
    const TaskForm *form = m_tasks.value(m_shown.strategy);
    return form ? form->problem() : m_agent->problem();
}

void StrategyForm::focusTask()
{
    m_forms->currentWidget()->setFocus();
}

void StrategyForm::showExample(const Example &example)
{
    m_drafts.insert(m_shown.strategy, shownDraft());
    const RunOptions before = draftFor(example.options.strategy);
    RunOptions draft = example.options;
    draft.purposeModels = before.purposeModels;
    showDraft(draft);
    if (!before.goal().isEmpty() && before.goal() != draft.goal()) {
        m_replaced = before;
        m_replacement->showMessage(Tone::Accent, tr("The example has replaced what was here."));
    }
}

void StrategyForm::choose(const QString &strategy)
{
    const RunOptions left = shownDraft();
    m_drafts.insert(left.strategy, left);
    RunOptions draft = draftFor(strategy);
    // People often say what they want first, and choose the way after.
    if (draft.goal().isEmpty()) {
        draft.task = left.goal();
        if (draft.check.isEmpty())
            draft.check = left.check;
    }
    showDraft(draft);
}

void StrategyForm::showDraft(const RunOptions &draft)
{
    m_shown = draft;
    const QSignalBlocker blocker(m_choices);
    findChild<QRadioButton *>("strategy_" + draft.strategy)->setChecked(true);
    if (TaskForm *form = m_tasks.value(draft.strategy)) {
        form->setOptions(draft);
        m_forms->setCurrentWidget(form);
    } else {
        m_agent->setOptions(draft);
        m_forms->setCurrentWidget(m_agent);
    }
    m_check->setCommand(draft.check);
    m_check->setAttempts(draft.attempts);
    m_replacement->clear();
    emit changed();
}

RunOptions StrategyForm::shownDraft() const
{
    RunOptions draft = m_shown;
    if (const TaskForm *form = m_tasks.value(draft.strategy))
        form->applyTo(draft);
    else
        m_agent->applyTo(draft);
    draft.check = m_check->command();
    draft.attempts = m_check->attempts();
    return draft;
}

RunOptions StrategyForm::draftFor(const QString &strategy) const
{
    return m_drafts.value(strategy, {.strategy = strategy,
                                     .rounds = m_shown.rounds,
                                     .purposeModels = m_shown.purposeModels,
                                     .attempts = m_check->attempts()});
}

} // namespace reins
