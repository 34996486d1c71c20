#include "options/RunOptions.h"

#include "util/Json.h"

#include <QRegularExpression>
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
    return rulesName(deny, name);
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

QString Program::commandLine() const
{
    static const QRegularExpression plain(R"(\A[\w@%+=:,./-]+\z)");
    QStringList words = command;
    for (QString &word : words) {
        if (!word.contains(plain))
            word = u'\'' + word.replace(u'\'', R"('\'')") + u'\'';
    }
    return words.join(u' ');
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

QString RunOptions::modelFor(const QString &purpose, ModelTier tier) const
{
    const bool isCheap = tier == ModelTier::Cheap || purpose == "summary";
    return purposeModels.value(purpose, isCheap && !cheapModel.isEmpty() ? cheapModel : model);
}

QStringList RunOptions::chatModels() const
{
    QStringList models = QStringList{model, cheapModel} + purposeModels.values();
    models.removeAll(QString());
    models.removeDuplicates();
    return models;
}

} // namespace reins
