#include "chat/LenientJson.h"
#include "strategies/autogpt/Replies.h"
#include "util/Json.h"

#include <QRegularExpression>

namespace reins::autogpt {

static QString draftGoalText(const QJsonValue &goal)
{
    if (!goal.isObject())
        return toDisplayText(goal).trimmed();
    QStringList parts;
    for (const QJsonValue part : goal.toObject()) {
        if (part.isString())
            parts.append(part.toString());
    }
    return parts.join(' ');
}

static QString withoutListMark(const QString &line)
{
    static const QRegularExpression mark(R"(^\s*(?:[-*\x{2022}]|\d+[.)])\s+)");
    return line.sliced(mark.match(line).capturedLength());
}

static AgentProfile draftFromJson(const QJsonObject &json)
{
    const auto field = [&json](std::initializer_list<QStringView> names) -> QJsonValue {
        for (auto member = json.begin(); member != json.end(); ++member) {
            if (std::ranges::find(names, member.key().toLower()) != names.end())
                return *member;
        }
        return {};
    };
    AgentProfile agent{field({u"name", u"ai_name"}).toString().trimmed(),
                       field({u"role", u"ai_role", u"description"}).toString().trimmed(),
                       {}};
    const QJsonValue goals = field({u"goals", u"ai_goals"});
    for (const QJsonValue goal : goals.toArray())
        agent.goals.append(draftGoalText(goal));
    for (const QString &line : goals.toString().split('\n'))
        agent.goals.append(withoutListMark(line).trimmed());
    agent.goals.removeAll(QString());
    return agent;
}

static AgentProfile draftFromLines(const QString &text)
{
    static const QRegularExpression labelled(R"(^[\s#*_]*+(name|description|role|goals)[*_]*:[*_]*(.*)$)",
                                             QRegularExpression::CaseInsensitiveOption);
    AgentProfile agent;
    QString label;
    bool afterBlank = false;
    for (const QString &line : text.split('\n')) {
        const QRegularExpressionMatch match = labelled.match(line);
        if (match.hasMatch())
            label = match.captured(1).toLower();
        const QString value = (match.hasMatch() ? match.captured(2) : line).trimmed();
        if (value.isEmpty() || value.startsWith("```")) {
            afterBlank = !match.hasMatch();
            continue;
        }
        const QString item = withoutListMark(value);
        if (label == "goals" && (item != value || agent.goals.isEmpty()))
            agent.goals.append(item);
        else if (label == "goals" && !afterBlank && line.front().isSpace())
            agent.goals.last() += ' ' + value;
        else if (label == "name" && agent.name.isEmpty())
            agent.name = value;
        else if ((label == "role" || label == "description") && (agent.role.isEmpty() || !afterBlank))
            agent.role += agent.role.isEmpty() ? value : ' ' + value;
        afterBlank = false;
    }
    return agent;
}

static bool isWholeDraft(const AgentProfile &agent)
{
    return !agent.name.isEmpty() && !agent.role.isEmpty() && !agent.goals.isEmpty();
}

Result<AgentProfile> readAgentDraft(const ChatReply &reply)
{
    const QStringView payload = withoutReasoning(reply.text);
    const Result<FoundJson> found = findJson(payload, reply.finish);
    AgentProfile agent;
    for (const QJsonObject &object : found.value_or(FoundJson()).objects) {
        const AgentProfile draft = draftFromJson(object);
        if (!isWholeDraft(draft))
            continue;
        if (isWholeDraft(agent) && agent != draft)
            return failure("Your reply describes more than one agent. Choose one, and send only that.");
        agent = draft;
    }
    if (!isWholeDraft(agent) && reply.finish != Finish::Stop)
        return failure("Your reply was cut off. Send it again, with a shorter role and shorter goals.");
    if (!isWholeDraft(agent))
        agent = draftFromLines(payload.left(longestJsonReply).toString());
    if (!isWholeDraft(agent)) {
        return failure(found
                           ? QString("Reply with one JSON object that has a \"name\", a \"role\" and a list "
                                     "of 1 to %1 \"goals\".")
                                 .arg(mostDraftGoals)
                           : found.error());
    }
    agent.goals = agent.goals.mid(0, mostDraftGoals);
    return agent;
}

} // namespace reins::autogpt
