#pragma once

#include "trial/Results.h"

#include <QWidget>

namespace reins {

/// What a trial's page shows of its results.
class TrialView : public QWidget
{
    Q_OBJECT

public:
    explicit TrialView(trial::Results results, QWidget *parent = nullptr)
        : QWidget(parent)
        , m_results(std::move(results))
    {
    }

    [[nodiscard]] const trial::Results &results() const { return m_results; }
    /// Of the same trial.
    void setResults(const trial::Results &results, const QList<qsizetype> &running)
    {
        m_results = results;
        showResults(running);
    }

signals:
    void runWanted(const QString &run);
    /// `step` is the one to open on, or 0.
    void comparisonWanted(const QString &runA, const QString &runB, int step);

private:
    virtual void showResults(const QList<qsizetype> &running) = 0;

    trial::Results m_results;
};

} // namespace reins
