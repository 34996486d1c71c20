#include "llm/ApiChoice.h"

#include "llm/Protocol.h"
#include "llm/ServerError.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>

namespace reins {

static bool matchesPattern(const QString &text, const QString &pattern)
{
    return text.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

static bool isListedUnder(const QString &list, const QString &name)
{
    static const QHash<QString, QRegularExpression> patterns = [] {
        QFile file(":/apis.json");
        const QJsonObject lists =
            file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
        QHash<QString, QRegularExpression> joined;
        for (const QString &key : lists.keys())
            joined.insert(key, QRegularExpression(toStringList(lists[key]).join('|'),
                                                  QRegularExpression::CaseInsensitiveOption));
        return joined;
    }();
    return name.trimmed().contains(patterns.value(list));
}

static void turnTo(Api api, Dialect &dialect)
{
    dialect.api = api;
    if (const Protocol &protocol = protocolOf(api); protocol.narrow)
        protocol.narrow(dialect);
}

Dialect dialectInApi(const ChatRequest &request, Api choice, const QString &baseUrl)
{
    const bool hasTools = !request.tools.isEmpty();
    const bool needsResponses = isListedUnder("servers", baseUrl)
                                && (isListedUnder("responses_only", request.model)
                                    || (hasTools && isListedUnder("tools_need_responses", request.model)));
    Dialect dialect = request.dialect;
    turnTo(choice == Api::Auto && needsResponses ? Api::Responses : choice, dialect);
    if (hasTools && choice == Api::Chat)
        dialect.reasonsWithTools = !isListedUnder("chat_tools_without_reasoning", request.model);
    return dialect;
}

bool asksForResponses(const ServerError &error)
{
    return error.status() / 100 == 4
           && matchesPattern(error.message(), "(use|only|supported).{0,40}(v1/responses|responses api)"
                                              "|chatCompletion operation does not work");
}

QString adaptApi(ChatRequest &request, const ServerError &error)
{
    Dialect &dialect = request.dialect;
    const auto says = [&error](const QString &pattern) { return matchesPattern(error.message(), pattern); };
    if (dialect.api == Api::Responses) {
        if (says("encrypted.content|item.{0,80}(reasoning|not found)")
            && std::exchange(dialect.encryptedReasoning, false))
            return Tr::tr("The server does not take encrypted reasoning, so the request goes without it.");
        return {};
    }
    if (dialect.api == Api::Auto && asksForResponses(error)) {
        turnTo(Api::Responses, dialect);
        return Tr::tr("The model needs the Responses API, so the request goes there.");
    }
    if (request.tools.isEmpty())
        return {};
    if (says("reasoning_effort.{0,20}none") && std::exchange(dialect.reasonsWithTools, false))
        return Tr::tr(
            "On Chat Completions the model takes tools only without reasoning, so that is turned off.");
    if (says("role 'user' after role 'tool'|roles must alternate")
        && std::exchange(dialect.userAfterTool, false))
        return Tr::tr(
            "The server takes no user's message after a tool's, so an assistant's goes between them.");
    return {};
}

} // namespace reins
