#include "ui/graph/GraphLayout.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace reins {

namespace {

constexpr qreal graphRowPitch = GraphLayout::nodeSize.height() + 36;

/// The layered method: nodes go into rows, an edge gets a narrow place in each row that it passes, and the
/// places of a row are then sorted and spaced by where their neighbours are.
class LayeredLayout
{
public:
    LayeredLayout(const QList<int> &nodes, const QList<graph::Edge> &edges)
        : m_widestRow(std::max<qsizetype>(4, std::lround(std::ceil(std::sqrt(nodes.size())))))
    {
        for (const graph::Edge &edge : edges) {
            m_sources[edge.to].append(edge.from);
            ++m_targetCounts[edge.from];
        }
        for (const int node : nodes)
            m_placeOfNode.insert(node, -1);
        for (const int node : nodes)
            placeNode(node);
        for (const graph::Edge &edge : edges)
            m_chains.append(chainFor(edge));
    }

    void arrange()
    {
        constexpr int sweeps = 6;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for (QList<int> &row : m_rows)
                arrangeRow(row, &Place::above);
            for (auto row = m_rows.rbegin(); row != m_rows.rend(); ++row)
                arrangeRow(*row, &Place::below);
        }
        for (QList<int> &row : m_rows)
            arrangeRow(row, &Place::above);
    }

    [[nodiscard]] GraphLayout result() const
    {
        GraphLayout layout;
        for (const auto &[node, place] : m_placeOfNode.asKeyValueRange())
            layout.nodes.insert(node, rectOf(place));
        for (const QList<int> &chain : m_chains) {
            QPolygonF route;
            for (qsizetype i = 1; i < chain.size(); ++i) {
                const QRectF from = rectOf(chain[i - 1]);
                const QRectF to = rectOf(chain[i]);
                route << QPointF(from.center().x(), from.bottom()) << QPointF(to.center().x(), to.top());
            }
            layout.routes.append(route);
        }
        return layout;
    }

private:
    struct Place
    {
        qsizetype row = 0;
        qreal width = 0;
        qreal x = 0;
        QList<int> above;
        QList<int> below;
    };

    [[nodiscard]] QRectF rectOf(int index) const
    {
        const Place &place = m_places.at(index);
        return {place.x - (place.width / 2), static_cast<qreal>(place.row) * graphRowPitch, place.width,
                GraphLayout::nodeSize.height()};
    }

    int addPlace(qsizetype row, qreal width)
    {
        const auto index = static_cast<int>(m_places.size());
        m_rows.resize(std::max(m_rows.size(), row + 1));
        m_places.append({.row = row, .width = width, .x = static_cast<qreal>(m_rows[row].size())});
        m_rows[row].append(index);
        return index;
    }

    /// In the first row below its sources that has room, so that a wide plan wraps.
    int placeNode(int node)
    {
        if (const int placed = m_placeOfNode.value(node); placed >= 0)
            return placed;
        qsizetype row = 0;
        for (const int source : m_sources.take(node)) {
            ++m_sourceCounts[node];
            if (m_placeOfNode.contains(source)) {
                const int above = placeNode(source);
                row = std::max(row, m_places.at(above).row + 1);
            }
        }
        while (m_rows.value(row).size() >= m_widestRow)
            ++row;
        return m_placeOfNode[node] = addPlace(row, GraphLayout::nodeSize.width());
    }

    /// Long edges of one kind that fan out from a node, or in to one, run together as one line.
    QList<int> chainFor(const graph::Edge &edge)
    {
        if (!m_placeOfNode.contains(edge.from) || !m_placeOfNode.contains(edge.to))
            return {};
        const bool fansOut = m_targetCounts.value(edge.from) >= m_sourceCounts.value(edge.to);
        QList<int> chain{m_placeOfNode.value(edge.from)};
        const int end = m_placeOfNode.value(edge.to);
        for (qsizetype row = m_places.at(chain.first()).row + 1; row < m_places.at(end).row; ++row) {
            const auto [lane, isNew] =
                m_lanes.try_emplace({fansOut, fansOut ? edge.from : edge.to, edge.kind, row});
            if (isNew)
                lane->second = addPlace(row, 0);
            chain.append(lane->second);
        }
        chain.append(end);
        for (qsizetype i = 1; i < chain.size(); ++i) {
            m_places[chain[i - 1]].below.append(chain[i]);
            m_places[chain[i]].above.append(chain[i - 1]);
        }
        return chain;
    }

    void arrangeRow(QList<int> &row, QList<int> Place::*neighbours)
    {
        QHash<int, std::pair<qreal, qreal>> wishes;
        for (const int index : std::as_const(row)) {
            const Place &place = m_places.at(index);
            const QList<int> &others = place.*neighbours;
            qreal sum = 0;
            for (const int other : others)
                sum += m_places.at(other).x;
            wishes.insert(index,
                          {others.isEmpty() ? place.x : sum / static_cast<qreal>(others.size()), place.x});
        }
        std::ranges::sort(row, {}, [&wishes](int index) { return wishes.value(index); });
        for (const int index : std::as_const(row))
            m_places[index].x = wishes.value(index).first;
        spaceOut(row);
    }

    /// Moves the places of a row as little as will part them: those that collide move as one block.
    void spaceOut(const QList<int> &row)
    {
        constexpr qreal gap = 12;
        struct Block
        {
            qreal shiftSum = 0;
            int size = 0;
            [[nodiscard]] qreal shift() const { return shiftSum / size; }
        };
        QList<Block> blocks;
        qreal left = 0;
        for (const int index : row) {
            Place &place = m_places[index];
            const qreal packed = left + (place.width / 2);
            left += place.width + gap;
            Block block{std::exchange(place.x, packed) - packed, 1};
            while (!blocks.isEmpty() && blocks.last().shift() > block.shift()) {
                const Block before = blocks.takeLast();
                block = {block.shiftSum + before.shiftSum, block.size + before.size};
            }
            blocks.append(block);
        }
        auto index = row.begin();
        for (const Block &block : std::as_const(blocks)) {
            for (int i = 0; i < block.size; ++i)
                m_places[*index++].x += block.shift();
        }
    }

    qsizetype m_widestRow;
    QHash<int, QList<int>> m_sources;
    QHash<int, int> m_sourceCounts;
    QHash<int, int> m_targetCounts;
    QHash<int, int> m_placeOfNode;
    std::map<std::tuple<bool, int, graph::Edge::Kind, qsizetype>, int> m_lanes;
    QList<Place> m_places;
    QList<QList<int>> m_rows;
    QList<QList<int>> m_chains;
};

} // namespace

GraphLayout GraphLayout::of(const QList<int> &nodes, const QList<graph::Edge> &edges)
{
    LayeredLayout layout(nodes, edges);
    layout.arrange();
    return layout.result();
}

} // namespace reins
