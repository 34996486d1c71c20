#pragma once

#include "events/Event.h"
#include "strategies/graph/Plan.h"
#include "ui/common/Theme.h"

namespace reins {

struct NodeProgress
{
    enum class Status : quint8 { Waiting, Held, Running, Done, Failed, Skipped };

    graph::Node node;
    Status status = Status::Waiting;
    /// With the data filled in and the user's edits, once the node has been proposed.
    std::optional<QJsonObject> args;
    QJsonObject data;
    /// The result, or why there is none.
    QString output;

    [[nodiscard]] QString statusText() const;
    [[nodiscard]] Tone tone() const;
    [[nodiscard]] QString iconName() const;
    /// All that is known of it, as plain text.
    [[nodiscard]] QString description() const;
};

/// A graph run's latest plan and how far it has come, worked out from its events. Finished nodes of earlier
/// plans stay in it.
class PlanProgress
{
public:
    /// Says whether the event brought a new plan.
    bool apply(const Event &event);

    /// By id.
    [[nodiscard]] const QMap<int, NodeProgress> &nodes() const { return m_nodes; }
    [[nodiscard]] const QList<graph::Edge> &edges() const { return m_edges; }
    /// Such as "2 running · 5 done".
    [[nodiscard]] QString summary() const;

private:
    void takePlan(const PlanNote &note);

    QMap<int, NodeProgress> m_nodes;
    QList<graph::Edge> m_edges;
};

} // namespace reins
