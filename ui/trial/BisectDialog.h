#pragma once

#include "trial/TrialFolder.h"

#include <QDialog>

class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace reins {

class Banner;

/// Asks for a check, shows what a bisection may cost, and makes its folder.
class BisectDialog : public QDialog
{
    Q_OBJECT

public:
    BisectDialog(QString dataFolder, trial::Trial trial, QWidget *parent);

    void accept() override;

signals:
    void made(const reins::trial::TrialFolder &folder);

private:
    [[nodiscard]] trial::Trial chosen() const;
    void summarise();

    QString m_dataFolder;
    trial::Trial m_trial;
    QLineEdit *m_check;
    QSpinBox *m_runs;
    QSpinBox *m_steps;
    QSpinBox *m_jobs;
    QDoubleSpinBox *m_budget;
    QLabel *m_summary;
    Banner *m_problem;
    QPushButton *m_start;
};

} // namespace reins
