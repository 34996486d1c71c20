#pragma once

#include "options/RunOptions.h"
#include "strategies/Registry.h"

#include <QGroupBox>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QPlainTextEdit;
class QSpinBox;

namespace reins {

class ModelForm;

/// The fields that a strategy with no name and role asks for, as its guide lists them.
class TaskForm : public QGroupBox
{
    Q_OBJECT

public:
    /// Its roles are offered the models that the given form has listed.
    TaskForm(const StrategyGuide &guide, const ModelForm *model, QWidget *parent = nullptr);

    void setOptions(const RunOptions &options);
    void applyTo(RunOptions &options) const;
    /// Empty when the form is fit to use.
    [[nodiscard]] QString problem() const;

signals:
    void changed();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void addRounds(QFormLayout *form, const QString &label);
    void addRole(QFormLayout *form, const StrategyGuide::Role &role);
    void addLessons(QFormLayout *form);

    const ModelForm *m_model;
    QPlainTextEdit *m_task;
    /// By purpose.
    QMap<QString, QComboBox *> m_roles;
    /// Null where the strategy has no such thing.
    QSpinBox *m_rounds = nullptr;
    QPlainTextEdit *m_constraints = nullptr;
    QPlainTextEdit *m_tips = nullptr;
    QCheckBox *m_keepFailed = nullptr;
};

} // namespace reins
