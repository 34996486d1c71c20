#pragma once

#include "ui/trial/TrialView.h"

class QPushButton;

namespace reins {

class Banner;
class StepChart;
class TextTable;

/// A bisection's verdict, its chart and its forks.
class BisectView : public TrialView
{
    Q_OBJECT

public:
    BisectView(QString run, trial::Results given, QWidget *parent = nullptr);

    void setAskingForCure(bool isAsking);

signals:
    void cureWanted();

private:
    void showResults(const QList<qsizetype> &running) override;
    void compareAtFault();

    QString m_run;
    Banner *m_verdict;
    QPushButton *m_compare;
    QPushButton *m_cure;
    StepChart *m_chart;
    TextTable *m_forks;
};

} // namespace reins
