#pragma once

#include "ui/graph/PlanProgress.h"

#include <QGraphicsItem>
#include <QPen>

namespace reins {

/// Kinds of edge differ in their dashes as well as in colour.
QPen edgePen(graph::Edge::Kind kind, const QPalette &palette);

class NodeItem : public QGraphicsItem
{
public:
    NodeItem(const NodeProgress &progress, const QRectF &rect);

    [[nodiscard]] int id() const { return m_progress.node.id; }
    void setProgress(const NodeProgress &progress);

    [[nodiscard]] QRectF boundingRect() const override;
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    void paintText(QPainter *painter, const QPalette &palette, bool small) const;

    NodeProgress m_progress;
    QRectF m_rect;
};

/// It stands out while the node at either end is selected.
class EdgeItem : public QGraphicsItem
{
public:
    /// The route is as in GraphLayout, and the label goes by the arrow's head.
    EdgeItem(const graph::Edge &edge, const QPolygonF &route, QString label);

    void setSelectedNode(std::optional<int> node);

    [[nodiscard]] QRectF boundingRect() const override { return m_bounds; }
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    graph::Edge m_edge;
    QString m_label;
    QPainterPath m_path;
    QRectF m_bounds;
    bool m_emphasised = false;
};

} // namespace reins
