#pragma once

#include "ui/common/SidePanel.h"
#include "ui/graph/PlanProgress.h"

class QLabel;
class QPlainTextEdit;

namespace reins {

class GraphView;

/// A graph run's plan, with the selected node's arguments and data below it.
class GraphPanel : public SidePanel
{
    Q_OBJECT

public:
    explicit GraphPanel(QWidget *parent = nullptr);

    void setRun(const RunSummary &run) override;
    [[nodiscard]] bool appliesTo(const RunSummary &run) const override;
    void addEvents(const QList<Event> &events) override;

private:
    void showText();

    PlanProgress m_plan;
    GraphView *m_view;
    QLabel *m_summary;
    QPlainTextEdit *m_details;
    QString m_shownDetails;
};

} // namespace reins
