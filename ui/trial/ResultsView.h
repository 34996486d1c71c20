#pragma once

#include "ui/trial/TrialView.h"

class QLabel;
class QPushButton;
class QStandardItemModel;
class QTableView;
class QTreeView;

namespace reins {

class CostChart;
class TrialGrid;

/// A trial's grid, the runs of the chosen cells, each variant's figures and the chart.
class ResultsView : public TrialView
{
    Q_OBJECT

public:
    explicit ResultsView(trial::Results given, QWidget *parent = nullptr);

private:
    void showResults(const QList<qsizetype> &running) override;
    void layOut();
    void chooseCells();
    void listRuns();
    [[nodiscard]] QString runName(const trial::Attempt &attempt) const;
    void refreshButtons();
    void openRun(qsizetype attempt);
    /// Those that have a run.
    [[nodiscard]] QList<qsizetype> chosenAttempts() const;

    TrialGrid *m_grid;
    QTableView *m_gridView;
    QStandardItemModel *m_runs;
    QTreeView *m_runsView;
    /// The attempt of each row.
    QList<qsizetype> m_listed;
    QPushButton *m_open;
    QPushButton *m_compare;
    QStandardItemModel *m_standings;
    QLabel *m_findings;
    CostChart *m_chart;
};

} // namespace reins
