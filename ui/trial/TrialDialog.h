#pragma once

#include "trial/TrialFolder.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace reins {

class Banner;
class Engine;
class ServerKeys;
class VariantsEditor;

/// Shows what a trial would run and may cost, lets the user change that, and makes its folder.
class TrialDialog : public QDialog
{
    Q_OBJECT

public:
    /// A task that forks a run may do so from any step up to `lastStep`.
    TrialDialog(Engine *engine, ServerKeys *keys, trial::Trial trial, int lastStep, QWidget *parent);

    void accept() override;

signals:
    void made(const reins::trial::TrialFolder &folder);

private:
    void addForkFields(QFormLayout *form, int lastStep);
    void addTaskList(QFormLayout *form);
    [[nodiscard]] QFormLayout *makeLimits();
    void changeSettings();
    void summarise();
    [[nodiscard]] trial::Trial chosen() const;
    [[nodiscard]] Result<> checkChoices(const trial::Trial &trial) const;
    void create(const trial::Trial &trial);
    void showProblem(const QString &problem);

    Engine *m_engine;
    ServerKeys *m_keys;
    trial::Trial m_trial;
    // There is either a list, or a step and a check.
    QListWidget *m_tasks = nullptr;
    QSpinBox *m_step = nullptr;
    QLineEdit *m_check = nullptr;
    VariantsEditor *m_variants;
    QSpinBox *m_repeat;
    QSpinBox *m_jobs;
    QSpinBox *m_timeLimit;
    QDoubleSpinBox *m_budget;
    QComboBox *m_mode;
    QLabel *m_summary;
    Banner *m_problem;
    QPushButton *m_start;
};

} // namespace reins
