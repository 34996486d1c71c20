#pragma once

#include "strategies/graph/Plan.h"

#include <QPolygonF>
#include <QRectF>

namespace reins {

/// An acyclic graph in rows, top to bottom, so that every edge points down and passes between the nodes.
struct GraphLayout
{
    static constexpr QSizeF nodeSize{140, 54};

    static GraphLayout of(const QList<int> &nodes, const QList<graph::Edge> &edges);

    QHash<int, QRectF> nodes;
    /// For each edge, pairs of points between which it crosses from one row to the next. None for an edge
    /// with an end that is no node.
    QList<QPolygonF> routes;
};

} // namespace reins
