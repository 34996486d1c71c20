#include "llm/ApiChoice.h"

#include "chat/Profile.h"
#include "llm/ModelTable.h"
#include "llm/Protocol.h"
#include "util/Json.h"

#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>

namespace reins {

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

void fitToApi(Dialect &dialect)
{
    if (const Protocol &protocol = protocolOf(dialect.api); protocol.narrow)
        protocol.narrow(dialect);
}

/// What is known of a model saves a refused request.
static Dialect dialectOfModel(const QString &model)
{
    if (isOpenAiReasoningModel(model))
        return {.maxTokensName = "max_completion_tokens",
                .temperature = false,
                .stop = false,
                .reasoningSummary = true};
    return {.json = model.contains("gpt-3.5-turbo") ? JsonMode::Object : JsonMode::Schema};
}

static Api usualApi(const ChatRequest &request, const Endpoint &endpoint)
{
    const bool needsResponses =
        isListedUnder("servers", endpoint.baseUrl)
        && (isListedUnder("responses_only", request.model)
            || (!request.tools.isEmpty() && isListedUnder("tools_need_responses", request.model)));
    return needsResponses ? Api::Responses : profileOf(endpoint).api;
}

ChatRequest addressedTo(const Endpoint &endpoint, Api choice, ChatRequest request)
{
    const Profile &profile = likelyProfileOf(endpoint);
    Dialect &dialect = request.dialect;
    dialect = dialectOfModel(request.model);
    dialect.api = choice == Api::Auto ? usualApi(request, endpoint) : choice;
    dialect.reasoningSummary = dialect.api == Api::Responses && (dialect.reasoningSummary || request.effort);
    dialect.cacheMarks = dialect.api == Api::Messages
                         || (!profile.cacheMarksFor.isEmpty()
                             && request.model.contains(QRegularExpression(profile.cacheMarksFor)));
    if (!request.tools.isEmpty() && choice == Api::Chat)
        dialect.reasonsWithTools = !isListedUnder("chat_tools_without_reasoning", request.model);
    if (!request.effort)
        request.effort = profile.usualEffort;
    if (request.effort)
        dialect.effortForm = profile.effortForm;
    fitToApi(dialect);
    return request;
}

} // namespace reins
