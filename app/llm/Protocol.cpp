#include "llm/Protocol.h"

#include "llm/chat-completions/ChatCompletions.h"
#include "llm/responses/Responses.h"

namespace reins {

const Protocol &protocolOf(Api api)
{
    switch (api) {
    case Api::Responses:
        return responsesProtocol();
    case Api::Auto:
    case Api::Chat:
        break;
    }
    return chatCompletionsProtocol();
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
