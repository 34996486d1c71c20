#include "llm/Protocol.h"

#include "llm/SentForm.h"
#include "llm/chat-completions/ChatCompletions.h"
#include "llm/messages/Messages.h"
#include "llm/responses/Responses.h"

#include <QJsonDocument>

namespace reins {

const QList<Protocol> &protocols()
{
    static const QList<Protocol> all{chat_completions::protocol(), responses::protocol(),
                                     messages::protocol()};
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
               ? request.dialect.streams
               : QJsonDocument::fromJson(request.foreignFields)["stream"].toBool();
}

QByteArray requestBody(const ChatRequest &request)
{
    return protocolOf(request.dialect.api).writeRequest(sentForm(request));
}

} // namespace reins
