#include "ui/graph/PlanProgress.h"

#include "strategies/graph/PlanText.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins {

using NodeStatus = NodeProgress::Status;

QString NodeProgress::statusText() const
{
    const std::array words{Tr::tr("waiting"), Tr::tr("held"),   Tr::tr("running"),
                           Tr::tr("done"),    Tr::tr("failed"), Tr::tr("skipped")};
    return words.at(std::to_underlying(status));
}

Tone NodeProgress::tone() const
{
    constexpr std::array tones{Tone::Muted, Tone::Warning, Tone::Accent, Tone::Good, Tone::Bad, Tone::Muted};
    return tones.at(std::to_underlying(status));
}

QString NodeProgress::iconName() const
{
    constexpr std::array names{"clock", "pause", "play", "check", "cross", "remove"};
    return QString::fromLatin1(names.at(std::to_underlying(status)));
}

static QString namedValues(const QString &heading, const QJsonObject &values)
{
    constexpr qsizetype longestShown = 4000;
    QStringList lines{heading};
    for (auto value = values.begin(); value != values.end(); ++value) {
        QString text = toDisplayText(*value);
        if (text.size() > longestShown)
            text = Tr::tr("%1… (%2 characters in all)")
                       .arg(text.first(longestShown), QString::number(text.size()));
        lines.append("    " + value.key() + ": " + text.replace('\n', "\n        "));
    }
    return values.isEmpty() ? QString() : lines.join('\n');
}

QString NodeProgress::description() const
{
    QStringList parts{Tr::tr("Node %1, %2: %3").arg(QString::number(node.id), node.call.name, statusText())};
    if (node.when)
        parts.append(Tr::tr("Runs if %1").arg(graph::conditionText(*node.when)));
    parts.append(namedValues(Tr::tr("Arguments"), args.value_or(node.call.args)));
    QJsonObject generated = data;
    if (!output.isEmpty())
        generated[status == Status::Done ? QString("output") : Tr::tr("reason")] = output;
    parts.append(namedValues(status == Status::Done ? Tr::tr("Data") : Tr::tr("Outcome"), generated));
    if (args && *args != node.call.args)
        parts.append(namedValues(Tr::tr("Arguments as planned"), node.call.args));
    parts.removeAll(QString());
    return parts.join('\n');
}

static void advanceNode(NodeProgress &node, const Event &event)
{
    const bool own = !event.effect.isInsideCommand();
    if (event.is<CommandEvent, DecisionEvent, AnswerEvent>())
        node.status = NodeStatus::Running;
    if (event.is<HeldEvent>()) {
        node.status = NodeStatus::Held;
    } else if (const auto *command = event.as<CommandEvent>(); command && own) {
        node.args = command->call.args;
    } else if (const auto *decision = event.as<DecisionEvent>(); decision && decision->args && own) {
        node.args = decision->args;
    } else if (const auto *done = event.as<ResultEvent>(); done && own) {
        node.status = done->result.ok ? NodeStatus::Done : NodeStatus::Failed;
        node.data = done->result.data;
        node.output = done->result.output;
        if (done->rejected)
            node.output.prepend(Tr::tr("You rejected it. "));
    } else if (const Note *skipped = event.asNote(Note::Kind::NodeSkipped)) {
        node.status = NodeStatus::Skipped;
        node.output = skipped->text;
    } else if (const Note *failed = event.asNote(Note::Kind::NodeFailed)) {
        node.status = NodeStatus::Failed;
        node.output = failed->text;
    }
}

bool PlanProgress::apply(const Event &event)
{
    if (const Note *note = event.asNote(Note::Kind::Plan)) {
        takePlan(note->detailsAs<PlanNote>());
        return true;
    }
    if (event.is<EndEvent, RunEvent>()) {
        for (NodeProgress &node : m_nodes) {
            if (node.status == NodeStatus::Held || node.status == NodeStatus::Running)
                node.status = NodeStatus::Waiting;
        }
    } else if (const std::optional<int> id = graph::nodeOfEffect(event.effect); id && m_nodes.contains(*id)) {
        advanceNode(m_nodes[*id], event);
    }
    return false;
}

void PlanProgress::takePlan(const PlanNote &note)
{
    QMap<int, NodeProgress> kept;
    for (const int id : note.finished) {
        if (m_nodes.contains(id))
            kept.insert(id, m_nodes.value(id));
    }
    m_edges.removeIf(
        [&kept](const graph::Edge &edge) { return !kept.contains(edge.from) || !kept.contains(edge.to); });
    m_nodes = kept;
    const graph::Plan plan = graph::Plan::fromJson(note.plan);
    for (const graph::Node &node : plan.nodes)
        m_nodes.insert(node.id, {.node = node});
    m_edges += plan.edges;
}

QString PlanProgress::summary() const
{
    QMap<NodeStatus, int> counts;
    for (const NodeProgress &node : m_nodes)
        ++counts[node.status];
    QStringList parts;
    for (const auto &[status, count] : counts.asKeyValueRange())
        parts.append(QString::number(count) + ' ' + NodeProgress{.status = status}.statusText());
    return parts.join(" · ");
}

} // namespace reins
