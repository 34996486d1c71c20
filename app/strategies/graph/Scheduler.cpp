#include "strategies/graph/Scheduler.h"

#include "strategies/graph/PlanText.h"
#include "strategies/graph/Planner.h"
#include "strategies/graph/References.h"
#include "util/Tr.h"

#include <QSet>

#include <algorithm>
#include <list>

namespace reins::graph {

namespace {

class Scheduler
{
public:
    Scheduler(Effects &effects, Plan plan, NodeData finished)
        : m_effects(effects)
        , m_plan(std::move(plan))
        , m_data(std::move(finished))
    {
        for (const Node &node : std::as_const(m_plan.nodes))
            m_unstarted.push_back(node);
        for (const Edge &edge : std::as_const(m_plan.edges))
            m_waitsFor[edge.to].append(edge);
    }

    Task<QList<NodeEnd>> run()
    {
        startWhatIsReady();
        // A node starts its successors before its own task ends, so this empties only when nothing runs.
        for (; !m_tasks.empty(); m_tasks.pop_front())
            co_await m_tasks.front();
        if (m_thrown)
            std::rethrow_exception(m_thrown);
        QList<NodeEnd> ends;
        for (const Node &node : std::as_const(m_plan.nodes))
            ends.append(m_ends.value(node.id, {.id = node.id}));
        co_return ends;
    }

private:
    [[nodiscard]] bool wasSkipped(int id) const { return m_skipped.contains(id); }

    [[nodiscard]] bool isReady(const Node &node) const
    {
        return std::ranges::all_of(m_waitsFor.value(node.id), [this](const Edge &edge) {
            return m_data.contains(edge.from) || wasSkipped(edge.from);
        });
    }

    /// Empty for a node that is to run.
    [[nodiscard]] QString reasonToSkip(const Node &node) const
    {
        for (const Edge &edge : m_waitsFor.value(node.id)) {
            if (wasSkipped(edge.from)
                && (edge.kind == Edge::Kind::Data || edge.kind == Edge::Kind::Condition))
                return Tr::tr("it needs node %1, which was skipped").arg(edge.from);
        }
        if (node.when && m_data.value(node.when->node).value(node.when->field) != node.when->equals)
            return Tr::tr("it runs only if %1").arg(conditionText(*node.when));
        if (!node.after.isEmpty()
            && std::ranges::all_of(node.after, [this](int id) { return wasSkipped(id); }))
            return Tr::tr("every node that it follows was skipped");
        return {};
    }

    /// A program's exit code is no failure when the plan has a branch for that code.
    [[nodiscard]] bool isProvidedFor(int id, const CommandResult &result) const
    {
        return std::ranges::any_of(m_plan.nodes, [&](const Node &node) {
            return node.when && node.when->node == id && node.when->field == "exit_code"
                   && node.when->equals == result.data["exit_code"];
        });
    }

    void startWhatIsReady()
    {
        // A node whose result is in the journal ends at once, and would otherwise nest a call for each.
        if (std::exchange(m_starting, true))
            return;
        while (!m_thrown && m_running < mostAtOnce) {
            const auto ready =
                std::ranges::find_if(m_unstarted, [this](const Node &n) { return isReady(n); });
            if (ready == m_unstarted.end())
                break;
            Node node = std::move(*ready);
            m_unstarted.erase(ready);
            m_tasks.push_back(runNode(std::move(node)));
        }
        m_starting = false;
    }

    Task<> runNode(Node node)
    {
        ++m_running;
        try {
            const NodeEnd end = co_await perform(node);
            m_ends.insert(node.id, end);
            if (end.status == NodeEnd::Status::Done)
                m_data.insert(node.id, end.data());
            else if (end.status == NodeEnd::Status::Skipped)
                m_skipped.insert(node.id);
        } catch (...) {
            if (!m_thrown)
                m_thrown = std::current_exception();
        }
        --m_running;
        startWhatIsReady();
    }

    Task<NodeEnd> perform(Node node)
    {
        Effects &effects = m_effects.branch(branchOf(node.id));
        const QString id = QString::number(node.id);
        if (const QString reason = reasonToSkip(node); !reason.isEmpty()) {
            effects.note({Note::Kind::NodeSkipped,
                          Tr::tr("Node %1 (%2) is skipped: %3.").arg(id, node.call.name, reason)});
            co_return NodeEnd{.id = node.id, .status = NodeEnd::Status::Skipped};
        }
        const Result<QJsonObject> args = fillIn(node.call.args, m_data);
        if (!args) {
            effects.note({Note::Kind::NodeFailed,
                          Tr::tr("Node %1 (%2) cannot run. %3").arg(id, node.call.name, args.error())});
            co_return NodeEnd{node.id,
                              NodeEnd::Status::Failed,
                              {.call = node.call, .result = CommandResult::failed(args.error())}};
        }
        const CommandCall call{node.call.name, *args};
        CommandOutcome outcome = co_await effects.run(call);
        while (outcome.kind == CommandOutcome::Kind::ReviewRequested) {
            co_await reviewCall(effects, call);
            outcome = co_await effects.run(call);
        }
        const bool done = outcome.result.ok || isProvidedFor(node.id, outcome.result);
        co_return NodeEnd{node.id, done ? NodeEnd::Status::Done : NodeEnd::Status::Failed, outcome};
    }

    Effects &m_effects;
    Plan m_plan;
    NodeData m_data;
    QHash<int, QList<Edge>> m_waitsFor;
    std::list<Node> m_unstarted;
    std::list<Task<>> m_tasks;
    QHash<int, NodeEnd> m_ends;
    QSet<int> m_skipped;
    int m_running = 0;
    bool m_starting = false;
    std::exception_ptr m_thrown;
};

} // namespace

QJsonObject NodeEnd::data() const
{
    QJsonObject data = outcome.result.data;
    data["output"] = outcome.result.output;
    return data;
}

Task<QList<NodeEnd>> runPlan(Effects &effects, Plan plan, NodeData finished)
{
    Scheduler scheduler(effects, std::move(plan), std::move(finished));
    co_return co_await scheduler.run();
}

} // namespace reins::graph
