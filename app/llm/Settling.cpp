#include "llm/Settling.h"

#include "llm/TokenCounter.h"

namespace reins {

static int tokensWritten(const ChatReply &reply, const ModelInfo &model)
{
    return countTokens(model.encoding, reply.reasoning + reply.text + reply.callsText());
}

Exchange settled(Exchange exchange, ChatResult result, const ModelInfo &model)
{
    const bool isBilled = result && result->finish != Finish::Overflow;
    if (isBilled && result->usage.estimated) {
        result->usage.promptTokens = exchange.request().tokens();
        result->usage.completionTokens = tokensWritten(*result, model);
    }
    if (isBilled && result->billed && !model.hasOwnPrice)
        exchange.cost = result->billed;
    else if (model.price)
        exchange.cost = isBilled ? model.price->costOf(result->usage) : 0;
    exchange.result = std::move(result);
    return exchange;
}

Exchange settledPart(const ChatRequest &request, ChatReply part, const ModelInfo &model)
{
    part.usage.completionTokens = std::max<qint64>(part.usage.completionTokens, tokensWritten(part, model));
    Exchange exchange = settled({request}, part, model);
    (*exchange.result)->usage.estimated = true;
    return exchange;
}

} // namespace reins
