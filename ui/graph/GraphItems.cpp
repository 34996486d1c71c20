#include "ui/graph/GraphItems.h"

#include "projection/Presenter.h"

#include <QApplication>
#include <QPainter>
#include <QStyleOptionGraphicsItem>
#include <QTextDocument>

namespace reins {

constexpr qreal arrowLength = 7;
constexpr qreal edgeLabelWidth = 44;

QPen edgePen(graph::Edge::Kind kind, const QPalette &palette)
{
    if (kind == graph::Edge::Kind::Data)
        return {toneColor(palette, Tone::Accent), 1.4, Qt::SolidLine};
    if (kind == graph::Edge::Kind::Condition)
        return {toneColor(palette, Tone::Warning), 1.6, Qt::DashLine};
    return {toneColor(palette, Tone::Muted), 1.4, Qt::DotLine};
}

/// Sized in the scene's units, like the boxes that it must fit.
static QFont sceneFont(int pixels, bool bold = false)
{
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setBold(bold);
    return font;
}

static void drawElided(QPainter *painter, const QRectF &rect, const QString &text)
{
    painter->drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                      QFontMetricsF(painter->font()).elidedText(text, Qt::ElideRight, rect.width()));
}

/// As planned, so that it stays the same while the plan runs.
static QString subjectOfNode(const NodeProgress &progress)
{
    return chiefArgumentOf(progress.node.call.args).left(200).simplified();
}

NodeItem::NodeItem(const NodeProgress &progress, const QRectF &rect)
    : m_progress(progress)
    , m_rect(rect)
{
    setFlag(ItemIsSelectable);
    setCursor(Qt::PointingHandCursor);
    setToolTip(Qt::convertFromPlainText(progress.node.call.name + '\n' + subjectOfNode(progress),
                                        Qt::WhiteSpaceNormal));
    setZValue(2);
}

void NodeItem::setProgress(const NodeProgress &progress)
{
    if (progress.status != m_progress.status)
        update();
    m_progress = progress;
}

QRectF NodeItem::boundingRect() const
{
    return m_rect.adjusted(-2, -2, 2, 2);
}

void NodeItem::paint(QPainter *painter, const QStyleOptionGraphicsItem * /*option*/, QWidget * /*widget*/)
{
    constexpr qreal smallBelow = 0.7;
    const QPalette palette = QApplication::palette();
    const bool skipped = m_progress.status == NodeProgress::Status::Skipped;
    const QColor border = isSelected() ? palette.text().color() : toneColor(palette, m_progress.tone());
    painter->setPen(QPen(border, isSelected() ? 2.5 : 1.2, skipped ? Qt::DashLine : Qt::SolidLine));
    painter->setBrush(skipped ? palette.base().color() : toneBackground(palette, m_progress.tone()));
    painter->drawRoundedRect(m_rect, 6, 6);
    paintText(painter, palette,
              QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter->worldTransform()) < smallBelow);
}

void NodeItem::paintText(QPainter *painter, const QPalette &palette, bool small) const
{
    const QRectF inner = m_rect.adjusted(6, 2, -4, -2);
    const QRectF top(inner.topLeft(), QSizeF(inner.width(), inner.height() / (small ? 2 : 3)));
    const QRectF second = top.translated(0, top.height());
    // From afar, the letters grow and the icon alone gives the status.
    const int pixels = small ? 17 : 12;
    const int iconSize = pixels + 2;
    const QRectF icon(top.left(), top.center().y() - (iconSize / 2.0), iconSize, iconSize);
    const QPixmap pixmap = themedIcon(m_progress.iconName(), m_progress.tone()).pixmap(2 * iconSize);
    painter->drawPixmap(icon, pixmap, pixmap.rect());

    painter->setFont(sceneFont(pixels, true));
    painter->setPen(toneColor(palette, m_progress.tone()));
    const QString id = QString::number(m_progress.node.id);
    drawElided(painter, top.adjusted(iconSize + 4, 0, 0, 0),
               small ? id : QString(id + "  " + m_progress.statusText()));
    painter->setFont(sceneFont(pixels));
    if (m_progress.status != NodeProgress::Status::Skipped)
        painter->setPen(palette.text().color());
    drawElided(painter, second, m_progress.node.call.name);
    if (!small) {
        painter->setPen(toneColor(palette, Tone::Muted));
        drawElided(painter, second.translated(0, top.height()), subjectOfNode(m_progress));
    }
}

EdgeItem::EdgeItem(const graph::Edge &edge, const QPolygonF &route, QString label)
    : m_edge(edge)
    , m_label(std::move(label))
{
    setAcceptedMouseButtons(Qt::NoButton);
    // Kinds keep apart where they meet a node.
    constexpr std::array sideways{0.0, 14.0, -14.0, -14.0};
    QPolygonF points = route;
    const qreal aside = sideways.at(std::to_underlying(edge.kind));
    points.first() += QPointF(aside, 0);
    points.last() += QPointF(aside, -arrowLength);
    m_path.moveTo(points.first());
    for (qsizetype i = 0; i < points.size(); i += 2) {
        const QPointF bend(0, (points[i + 1].y() - points[i].y()) / 2);
        m_path.lineTo(points[i]);
        m_path.cubicTo(points[i] + bend, points[i + 1] - bend, points[i + 1]);
    }
    m_bounds =
        m_path.boundingRect().adjusted(-arrowLength, -2, arrowLength + edgeLabelWidth, arrowLength + 2);
}

void EdgeItem::setSelectedNode(std::optional<int> node)
{
    m_emphasised = node == m_edge.from || node == m_edge.to;
    setOpacity(!node || m_emphasised ? 1 : 0.4);
    setZValue(m_emphasised ? 1 : 0);
    update();
}

void EdgeItem::paint(QPainter *painter, const QStyleOptionGraphicsItem * /*option*/, QWidget * /*widget*/)
{
    QPen pen = edgePen(m_edge.kind, QApplication::palette());
    if (m_emphasised)
        pen.setWidthF(2.4);
    painter->strokePath(m_path, pen);

    const QPointF end = m_path.currentPosition();
    painter->setPen(Qt::NoPen);
    painter->setBrush(pen.color());
    painter->drawPolygon(QPolygonF{end - QPointF(4, 0), end + QPointF(4, 0), end + QPointF(0, arrowLength)});
    painter->setPen(pen.color());
    painter->setFont(sceneFont(11));
    drawElided(painter, QRectF(end + QPointF(6, -8), QSizeF(edgeLabelWidth, 14)), m_label);
}

} // namespace reins
