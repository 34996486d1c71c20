#include "core/RunOptions.h"

#include "core/Json.h"

#include <QUrl>

namespace reins {

QJsonObject AgentProfile::toJson() const
{
    QJsonObject json{{"name", name}, {"role", role}, {"goals", QJsonArray::fromStringList(goals)}};
    if (!constraints.isEmpty())
        json["constraints"] = QJsonArray::fromStringList(constraints);
    return json;
}

AgentProfile AgentProfile::fromJson(const QJsonObject &json)
{
    return {json["name"].toString(), json["role"].toString(), toStringList(json["goals"]),
            toStringList(json["constraints"])};
}

static bool rulesName(const QStringList &rules, const QString &command)
{
    return std::ranges::any_of(rules, [&command](const QString &rule) {
        return rule.endsWith("__*") ? command.startsWith(rule.chopped(1), Qt::CaseInsensitive)
                                    : command.compare(rule, Qt::CaseInsensitive) == 0;
    });
}

bool ApprovalRules::allowsCommand(const QString &name) const
{
    return rulesName(allow, name) && !deniesCommand(name);
}

bool ApprovalRules::deniesCommand(const QString &name) const
{
    // Another way to do the same would make the rule worthless.
    static const QHash<QString, QString> sameAs{{"execute_python_code", "execute_python_file"},
                                                {"read_page", "browse_website"}};
    return rulesName(deny, name)
           || (!deny.isEmpty() && sameAs.contains(name) && !rulesName(allow, name)
               && rulesName(deny, sameAs.value(name)));
}

static bool hostsCover(const QStringList &rules, const QUrl &url)
{
    const auto hostOf = [](const QUrl &address) {
        const QString host = address.host(QUrl::FullyEncoded);
        return host.endsWith('.') ? host.chopped(1) : host;
    };
    const QString host = hostOf(url);
    const int port = url.port(url.scheme() == "https" ? 443 : 80);
    return std::ranges::any_of(rules, [&](const QString &text) {
        const bool bareIpv6 = text.count(':') > 1 && !text.contains('[') && !text.contains('/');
        const QUrl rule(text.contains("://") ? text.trimmed()
                                             : "//" + (bareIpv6 ? '[' + text + ']' : text.trimmed()));
        const QString wanted = hostOf(rule);
        return !wanted.isEmpty() && (host == wanted || host.endsWith('.' + wanted))
               && rule.port(port) == port;
    });
}

bool ApprovalRules::allows(const QUrl &url) const
{
    return hostsCover(allowHosts, url) && !denies(url);
}

bool ApprovalRules::denies(const QUrl &url) const
{
    return hostsCover(denyHosts, url);
}

QString RunOptions::title() const
{
    constexpr int longestTitle = 48;
    if (!agent.name.isEmpty())
        return agent.name;
    QString text = (task.isEmpty() ? agent.goals.value(0) : task).simplified();
    if (text.size() <= longestTitle)
        return text;
    const qsizetype space = text.lastIndexOf(' ', longestTitle);
    return text.left(space > 0 ? space : longestTitle) + "…";
}

QString RunOptions::goal() const
{
    QStringList parts = agent.goals;
    if (!parts.contains(task))
        parts.prepend(task);
    for (const QString &constraint : agent.constraints)
        parts.append("Constraint: " + constraint);
    return parts.join('\n').trimmed();
}

QString RunOptions::modelFor(const QString &purpose) const
{
    static const QStringList chores{"summary", "browse_website", "get_text_summary", "start_agent",
                                    "message_agent"};
    return purposeModels.value(purpose,
                               !cheapModel.isEmpty() && chores.contains(purpose) ? cheapModel : model);
}

QStringList RunOptions::chatModels() const
{
    QStringList models = QStringList{model, cheapModel} + purposeModels.values();
    models.removeAll(QString());
    models.removeDuplicates();
    return models;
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

static QJsonObject textsToJson(const QMap<QString, QString> &texts)
{
    QJsonObject json;
    for (const auto &[name, text] : texts.asKeyValueRange())
        json[name] = text;
    return json;
}

static QMap<QString, QString> textsFromJson(const QJsonObject &json)
{
    QMap<QString, QString> texts;
    for (const QString &name : json.keys())
        texts.insert(name, json[name].toString());
    return texts;
}

QJsonObject RunOptions::toJson() const
{
    QJsonObject json{{"strategy", strategy},
                     {"task", task},
                     {"agent", agent.toJson()},
                     {"check", check},
                     {"rounds", rounds},
                     {"constraints", QJsonArray::fromStringList(constraints)},
                     {"tips", QJsonArray::fromStringList(tips)},
                     {"keep_failed_episodes", keepFailedEpisodes},
                     {"commands_file", commandsFile},
                     {"mcp_file", mcpFile},
                     {"base_url", baseUrl},
                     {"profile", profile},
                     {"key_server", keyServer},
                     {"cheap_model", cheapModel},
                     {"model", model},
                     {"api", nameOf(api)},
                     {"context_window", contextWindow},
                     {"workspace", workspace},
                     {"approve", nameOf(approval.mode)},
                     {"allow", QJsonArray::fromStringList(approval.allow)},
                     {"deny", QJsonArray::fromStringList(approval.deny)},
                     {"allow_hosts", QJsonArray::fromStringList(approval.allowHosts)},
                     {"deny_hosts", QJsonArray::fromStringList(approval.denyHosts)},
                     {"search", nameOf(web.search)},
                     {"searxng_url", web.searxngUrl},
                     {"render_pages", web.renderPages},
                     {"history_cap", historyCap},
                     {"embedding_model", embeddingModel},
                     {"local_model", localModel},
                     {"speak", speak},
                     {"sandbox", sandboxToJson(sandbox)},
                     {"hold_prompts", holdPrompts},
                     {"max_steps", maxSteps},
                     {"budget", budget}};
    json["purpose_models"] = textsToJson(purposeModels);
    json["templates"] = textsToJson(templates);
    QJsonArray breaks;
    for (const Breakpoint &breakpoint : breakpoints)
        breaks.append(breakpoint.toText());
    json["breakpoints"] = breaks;
    json["lasting_edits"] = toJsonArray(lastingEdits);
    if (temperature)
        json["temperature"] = *temperature;
    if (!projectInstructions)
        json["project_instructions"] = false;
    if (listAllCommands)
        json["list_all_commands"] = true;
    if (messagesRenewSteps != (maxSteps == usualMaxSteps))
        json["messages_renew_steps"] = messagesRenewSteps;
    if (isolated)
        json["isolated"] = true;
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
    options.check = json["check"].toString();
    options.rounds = json["rounds"].toInt(options.rounds);
    options.constraints = toStringList(json["constraints"]);
    options.tips = toStringList(json["tips"]);
    options.isolated = json["isolated"].toBool();
    options.keepFailedEpisodes = json["keep_failed_episodes"].toBool();
    options.commandsFile = json["commands_file"].toString();
    options.mcpFile = json["mcp_file"].toString();
    options.templates = textsFromJson(json["templates"].toObject());
    options.purposeModels = textsFromJson(json["purpose_models"].toObject());
    options.baseUrl = json["base_url"].toString(options.baseUrl);
    options.profile = json["profile"].toString();
    options.keyServer = json["key_server"].toString();
    options.cheapModel = json["cheap_model"].toString();
    options.model = json["model"].toString();
    options.api = enumNamed<Api>(json["api"].toString()).value_or(Api::Auto);
    options.contextWindow = json["context_window"].toInt();
    options.workspace = json["workspace"].toString();
    options.approval.mode = enumNamed<ApprovalMode>(json["approve"].toString()).value_or(ApprovalMode::Ask);
    options.approval.allow = toStringList(json["allow"]);
    options.approval.deny = toStringList(json["deny"]);
    options.approval.allowHosts = toStringList(json["allow_hosts"]);
    options.approval.denyHosts = toStringList(json["deny_hosts"]);
    options.web.search = enumNamed<SearchProvider>(json["search"].toString()).value_or(options.web.search);
    options.web.searxngUrl = json["searxng_url"].toString();
    options.web.renderPages = json["render_pages"].toBool();
    options.historyCap = json["history_cap"].toInt();
    options.embeddingModel = json["embedding_model"].toString();
    options.localModel = json["local_model"].toString();
    options.speak = json["speak"].toBool();
    options.sandbox = sandboxFromJson(json["sandbox"].toObject());
    options.holdPrompts = json["hold_prompts"].toBool();
    for (const QString &text : toStringList(json["breakpoints"])) {
        if (const Result<Breakpoint> breakpoint = Breakpoint::parse(text))
            options.breakpoints.append(*breakpoint);
    }
    options.lastingEdits = fromJsonArray<LastingEdit>(json["lasting_edits"]);
    options.maxSteps = json["max_steps"].toInt(options.maxSteps);
    // Where it is not said, any limit but the usual one is the user's own.
    options.messagesRenewSteps = json["messages_renew_steps"].toBool(options.maxSteps == usualMaxSteps);
    options.projectInstructions = json["project_instructions"].toBool(true);
    options.listAllCommands = json["list_all_commands"].toBool();
    options.budget = json["budget"].toDouble();
    if (json["temperature"].isDouble())
        options.temperature = json["temperature"].toDouble();
    if (const QJsonValue price = json["price"]; price.isObject())
        options.price =
            Price{price["input"].toDouble(), price["cached"].toDouble(), price["output"].toDouble()};
    return options;
}

} // namespace reins
