#include "core/RunOptions.h"

#include "core/Json.h"

namespace reins {

QJsonObject AgentProfile::toJson() const
{
    return {{"name", name}, {"role", role}, {"goals", QJsonArray::fromStringList(goals)}};
}

AgentProfile AgentProfile::fromJson(const QJsonObject &json)
{
    return {json["name"].toString(), json["role"].toString(), toStringList(json["goals"])};
}

QString RunOptions::title() const
{
    constexpr int longestTitle = 48;
    if (!agent.name.isEmpty())
        return agent.name;
    const QString text = (task.isEmpty() ? agent.goals.value(0) : task).simplified();
    if (text.size() <= longestTitle)
        return text;
    const qsizetype space = text.lastIndexOf(' ', longestTitle);
    return text.left(space > 0 ? space : longestTitle) + "…";
}

static QJsonObject sandboxToJson(const SandboxPolicy &policy)
{
    return {{"enabled", policy.enabled},
            {"network", policy.network},
            {"folders", QJsonArray::fromStringList(policy.folders)},
            {"variables", QJsonArray::fromStringList(policy.variables)},
            {"timeout_seconds", policy.timeoutSeconds},
            {"memory_mib", policy.memoryMiB},
            {"python", policy.python}};
}

static SandboxPolicy sandboxFromJson(const QJsonObject &json)
{
    const SandboxPolicy usual;
    return {.enabled = json["enabled"].toBool(true),
            .network = json["network"].toBool(),
            .folders = toStringList(json["folders"]),
            .variables = toStringList(json["variables"]),
            .timeoutSeconds = json["timeout_seconds"].toInt(usual.timeoutSeconds),
            .memoryMiB = json["memory_mib"].toInt(usual.memoryMiB),
            .python = json["python"].toString()};
}

QJsonObject RunOptions::toJson() const
{
    QJsonObject json{{"strategy", strategy},
                     {"task", task},
                     {"agent", agent.toJson()},
                     {"base_url", baseUrl},
                     {"model", model},
                     {"context_window", contextWindow},
                     {"workspace", workspace},
                     {"approve", nameOf(approval.mode)},
                     {"allow", QJsonArray::fromStringList(approval.allow)},
                     {"deny", QJsonArray::fromStringList(approval.deny)},
                     {"sandbox", sandboxToJson(sandbox)},
                     {"hold_prompts", holdPrompts},
                     {"max_steps", maxSteps},
                     {"budget", budget}};
    if (temperature)
        json["temperature"] = *temperature;
    if (price)
        json["price"] =
            QJsonObject{{"input", price->input}, {"cached", price->cachedInput}, {"output", price->output}};
    return json;
}

RunOptions RunOptions::fromJson(const QJsonObject &json)
{
    RunOptions options;
    options.strategy = json["strategy"].toString(options.strategy);
    options.task = json["task"].toString();
    options.agent = AgentProfile::fromJson(json["agent"].toObject());
    options.baseUrl = json["base_url"].toString(options.baseUrl);
    options.model = json["model"].toString();
    options.contextWindow = json["context_window"].toInt();
    options.workspace = json["workspace"].toString();
    options.approval.mode = enumNamed<ApprovalMode>(json["approve"].toString()).value_or(ApprovalMode::Ask);
    options.approval.allow = toStringList(json["allow"]);
    options.approval.deny = toStringList(json["deny"]);
    options.sandbox = sandboxFromJson(json["sandbox"].toObject());
    options.holdPrompts = json["hold_prompts"].toBool();
    options.maxSteps = json["max_steps"].toInt(options.maxSteps);
    options.budget = json["budget"].toDouble();
    if (json["temperature"].isDouble())
        options.temperature = json["temperature"].toDouble();
    if (const QJsonValue price = json["price"]; price.isObject())
        options.price =
            Price{price["input"].toDouble(), price["cached"].toDouble(), price["output"].toDouble()};
    return options;
}

} // namespace reins
