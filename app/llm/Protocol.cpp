#include "llm/Protocol.h"

#include "llm/chat-completions/ChatCompletions.h"
#include "llm/responses/Responses.h"

#include <QJsonDocument>

namespace reins {

const QList<Protocol> &protocols()
{
    static const QList<Protocol> all{chat_completions::protocol(), responses::protocol()};
    return all;
}

const Protocol &protocolOf(Api api)
{
    const auto found = std::ranges::find(protocols(), api, &Protocol::api);
    return found == protocols().end() ? protocols().first() : *found;
}

bool isStreamed(const ChatRequest &request)
{
    return request.foreignFields.isEmpty()
           || QJsonDocument::fromJson(request.foreignFields)["stream"].toBool();
}

QByteArray requestBody(const ChatRequest &request)
{
    return protocolOf(request.dialect.api).writeRequest(request);
}

QString requestPath(const ChatRequest &request)
{
    return protocolOf(request.dialect.api).path;
}

} // namespace reins
