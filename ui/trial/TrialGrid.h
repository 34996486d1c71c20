#pragma once

#include "trial/Results.h"

#include <QAbstractTableModel>

namespace reins {

/// A trial's tasks down and its variants across, with how many runs of each pair passed.
class TrialGrid : public QAbstractTableModel
{
    Q_OBJECT

public:
    /// The results must outlive the model, and keep their tasks, variants and order.
    TrialGrid(const trial::Results *results, QObject *parent);

    /// Call it when the results have changed.
    void refresh(const QList<qsizetype> &running);
    [[nodiscard]] QList<qsizetype> attemptsAt(const QModelIndex &index) const;
    [[nodiscard]] bool isRunning(qsizetype attempt) const { return m_running.contains(attempt); }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const trial::Results *m_results;
    /// By task and variant.
    QHash<std::pair<QString, QString>, QList<qsizetype>> m_cells;
    QList<qsizetype> m_running;
};

} // namespace reins
