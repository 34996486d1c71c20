#pragma once

#include "config/Examples.h"

#include <QScrollArea>

class QTreeWidget;

namespace reins {

class RunListModel;

/// Stands in the window while no run is shown, with the ways to start one or to go back to one.
class WelcomePage : public QScrollArea
{
    Q_OBJECT

public:
    WelcomePage(QAction *newAgent, const RunListModel *runs);

signals:
    void exampleChosen(const reins::Example &example);
    void runChosen(const QString &run);

protected:
    void showEvent(QShowEvent *event) override;

private:
    [[nodiscard]] QLayout *makeHead(QAction *newAgent);
    [[nodiscard]] QWidget *makeRecentRuns();
    [[nodiscard]] QLayout *makeExamples();
    void listRecentRuns();

    const RunListModel *m_runs;
    QTreeWidget *m_recent;
};

} // namespace reins
