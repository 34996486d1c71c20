#include "llm/Settling.h"

#include "llm/TokenCounter.h"

namespace reins {

Exchange settled(Exchange exchange, ChatResult result, const ModelInfo &model)
{
    const bool isBilled = result && result->finish != Finish::Overflow;
    if (isBilled && result->usage.estimated) {
        result->usage.promptTokens = exchange.request().tokens();
        result->usage.completionTokens =
            countTokens(model.encoding, result->reasoning + result->text + result->callsText());
    }
    if (model.price)
        exchange.cost = isBilled ? model.price->costOf(result->usage) : 0;
    exchange.result = std::move(result);
    return exchange;
}

} // namespace reins
