#include "ui/graph/GraphView.h"

#include "ui/graph/GraphItems.h"
#include "ui/graph/GraphLayout.h"
#include "util/Json.h"

#include <QKeyEvent>

#include <cmath>

namespace reins {

constexpr qreal graphZoomStep = 1.25;
constexpr qreal leastGraphScale = 0.03;
constexpr qreal leastReadableScale = 0.45;

GraphView::GraphView(QWidget *parent)
    : QGraphicsView(parent)
    , m_scene(new QGraphicsScene(this))
{
    setObjectName("graphView");
    setAccessibleName(tr("Plan"));
    setScene(m_scene);
    setFrameShape(QFrame::NoFrame);
    setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    setDragMode(ScrollHandDrag);
    connect(m_scene, &QGraphicsScene::selectionChanged, this, &GraphView::showSelection);
}

GraphView::~GraphView()
{
    // The scene reports a change of selection as it deletes its items.
    m_scene->disconnect(this);
}

void GraphView::showPlan(const PlanProgress &plan)
{
    m_scene->clearSelection();
    m_nodes.clear();
    m_edges.clear();
    m_scene->clear();
    const GraphLayout layout = GraphLayout::of(plan.nodes().keys(), plan.edges());
    for (const auto &[id, node] : plan.nodes().asKeyValueRange())
        m_scene->addItem(*m_nodes.insert(id, new NodeItem(node, layout.nodes.value(id))));
    for (qsizetype i = 0; i < layout.routes.size(); ++i) {
        if (layout.routes[i].isEmpty())
            continue;
        const graph::Edge &edge = plan.edges()[i];
        const std::optional<graph::Condition> when = plan.nodes().value(edge.to).node.when;
        const bool labelled = when && edge.kind == graph::Edge::Kind::Condition;
        m_edges.append(
            new EdgeItem(edge, layout.routes[i], labelled ? toDisplayText(when->equals) : QString()));
        m_scene->addItem(m_edges.last());
    }
    m_scene->setSceneRect(m_scene->itemsBoundingRect().adjusted(-12, -12, 12, 12));
    m_leastFit = leastReadableScale;
    refit();
    centerOn(sceneRect().center().x(), sceneRect().top());
}

void GraphView::showProgress(const PlanProgress &plan)
{
    for (NodeItem *item : std::as_const(m_nodes))
        item->setProgress(plan.nodes().value(item->id()));
}

std::optional<int> GraphView::selectedNode() const
{
    const auto selected = std::ranges::find_if(m_nodes, &QGraphicsItem::isSelected);
    return selected == m_nodes.end() ? std::nullopt : std::optional(selected.key());
}

void GraphView::zoomIn()
{
    zoomBy(graphZoomStep);
}

void GraphView::zoomOut()
{
    zoomBy(1 / graphZoomStep);
}

void GraphView::fit()
{
    m_leastFit = leastGraphScale;
    refit();
}

void GraphView::zoomBy(qreal factor)
{
    m_leastFit.reset();
    const qreal wanted = std::clamp(transform().m11() * factor, leastGraphScale, 3.0);
    setTransform(QTransform::fromScale(wanted, wanted));
}

void GraphView::refit()
{
    if (!m_leastFit || m_nodes.isEmpty())
        return;
    // The size without scroll bars, or their coming and going would change the fit again.
    const QSizeF room = maximumViewportSize() - QSize(4, 4);
    const qreal whole = std::min(room.width() / sceneRect().width(), room.height() / sceneRect().height());
    const qreal wanted = std::clamp(whole, *m_leastFit, 1.0);
    setTransform(QTransform::fromScale(wanted, wanted));
}

void GraphView::selectTowards(QPointF direction)
{
    const std::optional<int> selected = selectedNode();
    NodeItem *best = m_nodes.value(selected.value_or(m_nodes.firstKey()));
    const QPointF from = best->boundingRect().center();
    qreal least = selected ? std::numeric_limits<qreal>::max() : 0;
    for (NodeItem *item : std::as_const(m_nodes)) {
        const QPointF way = item->boundingRect().center() - from;
        const qreal ahead = QPointF::dotProduct(way, direction);
        // The nearest row counts first, so that every node can be reached.
        const qreal distance = (1000 * std::abs(way.y())) + std::abs(way.x());
        if (ahead > 1 && distance < least) {
            least = distance;
            best = item;
        }
    }
    m_scene->clearSelection();
    best->setSelected(true);
    ensureVisible(best);
}

void GraphView::showSelection()
{
    const std::optional<int> selected = selectedNode();
    for (EdgeItem *edge : std::as_const(m_edges))
        edge->setSelectedNode(selected);
    emit selectedNodeChanged();
}

void GraphView::keyPressEvent(QKeyEvent *event)
{
    static const QHash<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (directions.contains(event->key()) && !m_nodes.isEmpty())
        selectTowards(directions.value(event->key()));
    else if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal)
        zoomIn();
    else if (event->key() == Qt::Key_Minus)
        zoomOut();
    else if (event->key() == Qt::Key_0)
        fit();
    else
        QGraphicsView::keyPressEvent(event);
}

void GraphView::wheelEvent(QWheelEvent *event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QGraphicsView::wheelEvent(event);
        return;
    }
    setTransformationAnchor(AnchorUnderMouse);
    zoomBy(std::pow(graphZoomStep, event->angleDelta().y() / qreal{QWheelEvent::DefaultDeltasPerStep}));
    setTransformationAnchor(AnchorViewCenter);
}

void GraphView::resizeEvent(QResizeEvent *event)
{
    QGraphicsView::resizeEvent(event);
    refit();
}

} // namespace reins
