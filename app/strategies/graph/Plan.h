#pragma once

#include "agent/Command.h"
#include "events/EffectKey.h"

#include <QMap>

#include <optional>

namespace reins::graph {

inline constexpr int mostNodes = 200;

struct Condition
{
    int node = 0;
    QString field;
    QJsonValue equals;
};

struct Node
{
    int id = 0;
    /// With its references not yet filled in.
    CommandCall call;
    std::optional<Condition> when;
    QList<int> after;

    [[nodiscard]] QJsonObject toJson() const;
    static Node fromJson(const QJsonObject &json);
};

/// `to` waits for `from`.
struct Edge
{
    /// Shared: both use the workspace, the sub-agents or the notes, and so keep their plan order.
    enum class Kind : quint8 { Data, Condition, After, Shared };

    int from = 0;
    int to = 0;
    Kind kind = Kind::Data;

    bool operator==(const Edge &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static Edge fromJson(const QJsonObject &json);
};
constexpr auto namesOf(Edge::Kind /*unused*/)
{
    return std::array{"data", "condition", "after", "shared"};
}

/// A plan that has passed checkPlan(). An edge may come from a finished node of an earlier plan.
struct Plan
{
    QList<Node> nodes;
    QList<Edge> edges;

    /// The nodes alone, as the planner and the user write them.
    [[nodiscard]] QJsonObject written() const;
    [[nodiscard]] QJsonObject toJson() const;
    static Plan fromJson(const QJsonObject &json);
};

/// What each finished node generated, `output` included, by its id.
using NodeData = QMap<int, QJsonObject>;

/// The branch in which a node makes its effects.
QString branchOf(int node);
/// The node that made an effect, if one did.
std::optional<int> nodeOfEffect(const EffectKey &effect);

} // namespace reins::graph
