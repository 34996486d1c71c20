#include "strategies/graph/PlanText.h"

#include "chat/LenientJson.h"
#include "util/Json.h"
#include "util/JsonParser.h"
#include "util/JsonShape.h"
#include "util/Tr.h"

#include <QJsonDocument>

namespace reins::graph {

static QString planValueText(const QJsonValue &value, const QStringList &firstKeys = {})
{
    if (!value.isObject())
        return QString::fromUtf8(toJsonText(value));
    const QJsonObject object = value.toObject();
    QStringList keys = firstKeys + object.keys();
    keys.removeDuplicates();
    QStringList members;
    for (const QString &key : std::as_const(keys)) {
        const QStringList order =
            key == "when" ? QStringList{"node", "field"} : QStringList{"filename", "old"};
        if (object.contains(key))
            members.append(planValueText(key) + ": " + planValueText(object[key], order));
    }
    return '{' + members.join(", ") + '}';
}

QString planJson(const QJsonObject &written)
{
    if (written.size() != 1 || !written["nodes"].isArray())
        return planValueText(written);
    QStringList lines;
    for (const QJsonValue node : written["nodes"].toArray())
        lines.append("  " + planValueText(node, {"command", "id", "args", "when", "after"}));
    return "{\"nodes\": [\n" + lines.join(",\n") + "\n]}";
}

Result<QJsonObject> readPlanJson(const QString &text)
{
    if (text.size() > longestJsonReply)
        return failure(Tr::tr("The plan is longer than %L1 characters.").arg(longestJsonReply));
    const QByteArray json = text.toUtf8();
    if (JsonShape::of(json).depth > JsonParser::deepestNesting)
        return failure(Tr::tr("The plan is nested more than %1 deep.").arg(JsonParser::deepestNesting));
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (error.error != QJsonParseError::NoError) {
        const qsizetype line = json.left(error.offset).trimmed().count('\n') + 1;
        return failure(
            Tr::tr("This is not JSON: %1, near line %2.").arg(error.errorString(), QString::number(line)));
    }
    if (!document.isObject())
        return failure(Tr::tr("A plan is one object, as in {\"nodes\": [...]}."));
    return document.object();
}

QString conditionText(const Condition &condition)
{
    return Tr::tr("%1.%2 is %3")
        .arg(QString::number(condition.node), condition.field, planValueText(condition.equals));
}

QString planListing(const Plan &plan)
{
    QHash<int, QStringList> ordered;
    for (const Edge &edge : plan.edges) {
        if (edge.kind == Edge::Kind::After || edge.kind == Edge::Kind::Shared)
            ordered[edge.to].append(QString::number(edge.from));
    }
    QStringList lines;
    for (const Node &node : plan.nodes) {
        QStringList heading{QString::number(node.id) + ". " + node.call.name};
        if (node.when)
            heading.append(Tr::tr("if %1").arg(conditionText(*node.when)));
        if (ordered.contains(node.id))
            heading.append(Tr::tr("after %1").arg(ordered.value(node.id).join(", ")));
        lines.append(heading.join(", "));
        for (auto argument = node.call.args.begin(); argument != node.call.args.end(); ++argument)
            lines.append("     " + argument.key() + ": "
                         + toDisplayText(*argument).replace('\n', "\n       "));
    }
    return lines.join('\n');
}

} // namespace reins::graph
