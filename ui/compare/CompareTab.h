#pragma once

#include "archive/Archive.h"

#include <QWidget>

class QComboBox;
class QTabWidget;

namespace reins {

class Banner;
class CodeEditor;
class TextTable;

/// Two runs side by side: their figures, their steps aligned, and the diffs of the chosen pair of steps. It
/// is not modal, and shows the runs as they were when they were chosen or refreshed.
class CompareTab : public QWidget
{
    Q_OBJECT

public:
    /// With no second run, it takes the first's parent, or else the newest other run.
    CompareTab(Engine *engine, const QString &runA, const QString &runB, QWidget *parent);

    /// Of the first run, for the first comparison.
    void openOnStep(int step) { m_openingStep = step; }

private:
    [[nodiscard]] QLayout *makeChoosers();
    void layOut();
    void addDiffTab(const QString &name, const QString &title);
    void loadRuns(const QString &runA, const QString &runB);
    void compare();
    void showComparison(const SharedComparison &comparison);
    void showPair(int row);
    void showDiff(int tab, const QString &diff);

    Engine *m_engine;
    QComboBox *m_runA;
    QComboBox *m_runB;
    Banner *m_verdict;
    TextTable *m_figures;
    TextTable *m_steps;
    QTabWidget *m_diffs;
    /// Null while there is none.
    SharedComparison m_comparison;
    int m_openingStep = 0;
};

} // namespace reins
