#pragma once

#include "config/Examples.h"

#include <QWidget>

class QButtonGroup;
class QPushButton;
class QStackedWidget;

namespace reins {

class AgentSetupForm;
class Banner;
class CheckField;
class ModelForm;
class TaskForm;

/// The choice of strategy, beside what the chosen one needs. Each strategy keeps what was typed for it.
class StrategyForm : public QWidget
{
    Q_OBJECT

public:
    /// Takes over `agent`, for the strategies that have one.
    StrategyForm(AgentSetupForm *agent, const ModelForm *model, QWidget *parent = nullptr);

    void setOptions(const RunOptions &options);
    void applyTo(RunOptions &options) const;
    /// Empty when the form is fit to use.
    [[nodiscard]] QString problem() const;

    void focusTask();
    /// What it replaces can be brought back.
    void showExample(const Example &example);

signals:
    void changed();

private:
    [[nodiscard]] QLayout *makeChoices();
    [[nodiscard]] QPushButton *makeExamplesButton();
    [[nodiscard]] QLayout *makeFields();

    void choose(const QString &strategy);
    void showDraft(const RunOptions &draft);
    [[nodiscard]] RunOptions shownDraft() const;
    [[nodiscard]] RunOptions draftFor(const QString &strategy) const;

    AgentSetupForm *m_agent;
    /// For the other strategies, by name.
    QHash<QString, TaskForm *> m_tasks;
    QButtonGroup *m_choices;
    QStackedWidget *m_forms;
    CheckField *m_check;
    Banner *m_replacement;

    /// What the fields were last filled from.
    RunOptions m_shown;
    /// What the user left each strategy with.
    QHash<QString, RunOptions> m_drafts;
    RunOptions m_replaced;
};

} // namespace reins
