#pragma once

#include "options/RunOptions.h"

#include <QWidget>

class QPushButton;

namespace reins {

class AgentForm;
class Banner;
class Engine;
class ModelForm;
class ParagraphEdit;

/// An agent that is drafted from one sentence, filled in by hand, or read from an agent file.
class AgentSetupForm : public QWidget
{
    Q_OBJECT

public:
    /// Drafts with whatever model the given form has at the time.
    AgentSetupForm(Engine *engine, const ModelForm *model, QWidget *parent = nullptr);

    void setOptions(const RunOptions &options);
    void applyTo(RunOptions &options) const;
    /// Empty when the form is fit to use.
    [[nodiscard]] QString problem() const;

    /// What to write to a saved file.
    void setBudget(double budget) { m_budget = budget; }

signals:
    void changed();
    void budgetLoaded(double budget);

private:
    void draft();
    void setDrafting(bool drafting);
    void replaceAgent(const AgentProfile &agent);
    void load(const QString &path);
    void save(const QString &path);

    Engine *m_engine;
    const ModelForm *m_model;
    ParagraphEdit *m_task;
    QPushButton *m_draft;
    Banner *m_status;
    AgentForm *m_form;
    QPushButton *m_restore;

    /// What a draft or a file last replaced.
    AgentProfile m_replaced;
    QString m_path = "ai_settings.yaml";
    double m_budget = 0;
    bool m_drafting = false;
    int m_draftVersion = 0;
};

} // namespace reins
