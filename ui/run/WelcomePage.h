#pragma once

#include "config/Examples.h"

#include <QScrollArea>

class QTreeWidget;

namespace reins {

class RunListModel;
class TaskBox;

/// Stands in the window while no run is shown, with the ways to start one or to go back to one.
class WelcomePage : public QScrollArea
{
    Q_OBJECT

public:
    WelcomePage(QAction *newAgent, const RunListModel *runs, TaskBox *taskBox);

    [[nodiscard]] TaskBox *taskBox() const { return m_taskBox; }

signals:
    void exampleChosen(const reins::Example &example);
    void runChosen(const QString &run);

protected:
    void focusInEvent(QFocusEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    [[nodiscard]] QLayout *makeHead(QAction *newAgent);
    [[nodiscard]] QWidget *makeRecentRuns();
    [[nodiscard]] QLayout *makeExamples();
    void listRecentRuns();

    const RunListModel *m_runs;
    TaskBox *m_taskBox;
    QTreeWidget *m_recent;
};

} // namespace reins
