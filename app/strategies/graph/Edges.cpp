#include "strategies/graph/Edges.h"

#include "agent/Arguments.h"
#include "strategies/graph/References.h"

#include <QSet>

#include <algorithm>

namespace reins::graph {

namespace {

/// Something that nodes share. A change waits for every use before it, and a read for the change before it.
class SharedThing
{
public:
    /// Gives the nodes that this one must wait for.
    QList<int> use(int node, bool reads, bool changes)
    {
        if (!changes) {
            if (reads)
                m_readers.append(node);
            return reads ? m_lastChange : QList<int>();
        }
        const QList<int> change = std::exchange(m_lastChange, {node});
        return m_readers.isEmpty() ? change : std::exchange(m_readers, {});
    }

private:
    QList<int> m_lastChange;
    QList<int> m_readers;
};

class CycleSearch
{
public:
    explicit CycleSearch(const QList<Edge> &edges)
    {
        for (const Edge &edge : edges)
            m_waitsFor[edge.to].append(edge);
    }

    /// The edges of a cycle that can be reached from a node, or none.
    QList<Edge> from(int node)
    {
        if (const auto start = std::ranges::find(m_path, node, &Edge::to); start != m_path.end())
            return {start, m_path.end()};
        for (const Edge &edge : m_waitsFor.take(node)) {
            m_path.append(edge);
            if (QList<Edge> cycle = from(edge.from); !cycle.isEmpty())
                return cycle;
            m_path.removeLast();
        }
        return {};
    }

private:
    /// Of the nodes that have not been visited.
    QHash<int, QList<Edge>> m_waitsFor;
    QList<Edge> m_path;
};

} // namespace

QList<Edge> edgesOf(const QList<Node> &nodes, const QList<CommandSpec> &commands)
{
    SharedThing workspace;
    QMap<CommandTraits::Store, SharedThing> stores;
    QList<Edge> edges;
    for (const Node &node : nodes) {
        QSet<int> awaited;
        const auto add = [&](int from, Edge::Kind kind) {
            edges.append({from, node.id, kind});
            awaited.insert(from);
        };
        for (const Reference &reference : referencesIn(node.call.args).value_or(QList<Reference>())) {
            if (!awaited.contains(reference.node))
                add(reference.node, Edge::Kind::Data);
        }
        if (node.when)
            add(node.when->node, Edge::Kind::Condition);
        for (const int earlier : node.after)
            add(earlier, Edge::Kind::After);

        const CommandSpec &command = *findCommand(commands, node.call.name);
        const CommandTraits &traits = command.traits;
        QList<int> sharers = workspace.use(node.id, command.readsWorkspace, command.changesWorkspace);
        if (traits.store != CommandTraits::Store::None)
            sharers += stores[traits.store].use(node.id, !traits.changesStore, traits.changesStore);
        for (const int earlier : sharers) {
            if (!awaited.contains(earlier))
                add(earlier, Edge::Kind::Shared);
        }
    }
    return edges;
}

Result<> checkForCycles(const QList<Edge> &edges)
{
    CycleSearch search(edges);
    for (const Edge &start : edges) {
        const QList<Edge> cycle = search.from(start.to);
        if (cycle.isEmpty())
            continue;
        QStringList waits;
        for (const Edge &edge : cycle)
            waits.append(QString("node %1 waits for node %2").arg(edge.to).arg(edge.from));
        QString fault = "The plan has a cycle: " + waits.join(", ") + '.';
        if (std::ranges::count(cycle, Edge::Kind::Shared, &Edge::kind) > 0)
            fault +=
                " Nodes that share files, sub-agents or notes run in the order of the list, so list each "
                "node after those it needs.";
        return failure(fault);
    }
    return {};
}

} // namespace reins::graph
