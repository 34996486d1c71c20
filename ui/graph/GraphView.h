#pragma once

#include "ui/graph/PlanProgress.h"

#include <QGraphicsView>

namespace reins {

class EdgeItem;
class NodeItem;

/// Draws a plan. A click or the arrow keys select a node; +, - and Ctrl with the wheel zoom, and 0 fits.
class GraphView : public QGraphicsView
{
    Q_OBJECT

public:
    explicit GraphView(QWidget *parent = nullptr);
    ~GraphView() override;
    Q_DISABLE_COPY_MOVE(GraphView)

    void showPlan(const PlanProgress &plan);
    /// For the plan that is shown.
    void showProgress(const PlanProgress &plan);
    [[nodiscard]] std::optional<int> selectedNode() const;

    void zoomIn();
    void zoomOut();
    /// Shows the whole plan, and keeps doing so as the view is resized.
    void fit();

signals:
    void selectedNodeChanged();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void zoomBy(qreal factor);
    void refit();
    void selectTowards(QPointF direction);
    void showSelection();

    QGraphicsScene *m_scene;
    QMap<int, NodeItem *> m_nodes;
    QList<EdgeItem *> m_edges;
    /// Fitting shrinks the plan no further than this. Unset once the user has zoomed.
    std::optional<qreal> m_leastFit;
};

} // namespace reins
