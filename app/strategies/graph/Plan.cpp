#include "strategies/graph/Plan.h"

#include "util/Json.h"

namespace reins::graph {

constexpr QLatin1StringView nodeBranchPrefix("node");

QJsonObject Node::toJson() const
{
    QJsonObject json{{"id", id}, {"command", call.name}, {"args", call.args}};
    if (when)
        json["when"] = QJsonObject{{"node", when->node}, {"field", when->field}, {"equals", when->equals}};
    QJsonArray ids;
    for (const int earlier : after)
        ids.append(earlier);
    if (!ids.isEmpty())
        json["after"] = ids;
    return json;
}

Node Node::fromJson(const QJsonObject &json)
{
    Node node{.id = json["id"].toInt(), .call = {json["command"].toString(), json["args"].toObject()}};
    if (const QJsonValue when = json["when"]; when.isObject())
        node.when = Condition{when["node"].toInt(), when["field"].toString(), when["equals"]};
    for (const QJsonValue earlier : json["after"].toArray())
        node.after.append(earlier.toInt());
    return node;
}

QJsonObject Edge::toJson() const
{
    return {{"from", from}, {"to", to}, {"kind", nameOf(kind)}};
}

Edge Edge::fromJson(const QJsonObject &json)
{
    return {json["from"].toInt(), json["to"].toInt(),
            enumNamed<Kind>(json["kind"].toString()).value_or(Kind::Shared)};
}

QJsonObject Plan::written() const
{
    return {{"nodes", toJsonArray(nodes)}};
}

QJsonObject Plan::toJson() const
{
    return {{"nodes", toJsonArray(nodes)}, {"edges", toJsonArray(edges)}};
}

Plan Plan::fromJson(const QJsonObject &json)
{
    return {fromJsonArray<Node>(json["nodes"]), fromJsonArray<Edge>(json["edges"])};
}

QString branchOf(int node)
{
    return nodeBranchPrefix + QString::number(node);
}

std::optional<int> nodeOfEffect(const EffectKey &effect)
{
    const QString branch = effect.branch();
    bool isNumber = false;
    const int node = QStringView(branch).mid(nodeBranchPrefix.size()).toInt(&isNumber);
    return isNumber && branch.startsWith(nodeBranchPrefix) ? std::optional(node) : std::nullopt;
}

} // namespace reins::graph
