#pragma once

#include "ui/wizard/OptionsForm.h"

class QButtonGroup;
class QCheckBox;
class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace reins {

/// How closely a run is watched: what waits for approval, and when the run pauses by itself.
class LimitsForm : public OptionsForm
{
    Q_OBJECT

public:
    explicit LimitsForm(QWidget *parent = nullptr);

    void setOptions(const RunOptions &options, const Secrets &secrets) override;
    void applyTo(RunOptions &options) const override;
    [[nodiscard]] QString problem() const override;

    /// Leaves out the approvals, which are chosen for each run and never saved.
    void showOnlyWhatIsSaved();
    void setPrice(const std::optional<Price> &price);
    void setBudget(double budget);
    [[nodiscard]] double budget() const { return m_budget; }

    void focusSteps();
    void focusBudget();

private:
    [[nodiscard]] QWidget *makeApprovals();
    void showBudget();

    QButtonGroup *m_modes;
    QLabel *m_modeHint;
    QCheckBox *m_holdPrompts;
    QSpinBox *m_steps;
    QCheckBox *m_renewSteps;
    QDoubleSpinBox *m_budgetBox;
    QLabel *m_budgetHint;
    QWidget *m_approvals;

    std::optional<Price> m_price;
    /// Kept apart from the box, which rounds.
    double m_budget = 0;
    /// Until a budget is set or typed, the usual one is shown if the model costs money.
    bool m_proposing = false;
};

} // namespace reins
