#include "engine/gates/DialectMemory.h"

#include "chat/LenientJson.h"
#include "llm/TokenCounter.h"

namespace reins {

/// How many tokens the model and its window allow beyond the reply's own limit.
static int spareTokens(const ChatRequest &request, const ModelInfo &model)
{
    constexpr int usualMaxOutput = 64'000;
    // Our count of the prompt may be a little low.
    const auto left = static_cast<int>((model.contextWindow * 0.95) - (request.tokens() * model.tokenScale));
    return std::max(0, std::min(left, model.maxOutput > 0 ? model.maxOutput : usualMaxOutput)
                           - request.maxTokens);
}

Dialect DialectMemory::dialectFor(const ChatRequest &request, const ModelInfo &model) const
{
    constexpr std::array roomByEffort{0, 2048, 8192, 24'576};
    const Known known = m_models.value(request.model);
    Dialect dialect = known.dialects.value(request.tools.isEmpty(), request.dialect);
    dialect.pictures = request.dialect.pictures;
    // A server that has refused two schemas and taken none probably knows none.
    const bool knowsNone = !known.tookSchema && known.refusedSchemas.size() >= 2;
    dialect.json = known.refusedSchemas.value(request.schema, knowsNone ? *known.refusedSchemas.cbegin()
                                                                        : request.dialect.json);
    const int room = std::max(known.reasoningRoom,
                              roomByEffort.at(std::to_underlying(request.effort.value_or(Effort::None))));
    dialect.reasoningRoom = room > 0 ? std::min(room, spareTokens(request, model)) : 0;
    return dialect;
}

void DialectMemory::learn(const ChatRequest &request, const Dialect &taken)
{
    Known &known = m_models[request.model];
    if (taken.json != request.dialect.json)
        known.refusedSchemas.insert(request.schema, taken.json);
    known.tookSchema = known.tookSchema || (!request.schema.isEmpty() && taken.json == JsonMode::Schema);
    // A request that the user sent to another model is in a dialect that says nothing of that model.
    if (taken != request.dialect)
        known.dialects.insert(request.tools.isEmpty(), taken);
}

bool DialectMemory::raiseLimit(ChatRequest &request, const ChatReply &reply, const ModelInfo &model)
{
    if (reply.finish != Finish::Length || request.maxTokens == 0 || reply.dialect.maxTokensName.isEmpty())
        return false;
    const int answer =
        countTokens(model.encoding, withoutReasoning(reply.text).toString() + reply.callsText());
    ChatRequest raised = request;
    raised.dialect = reply.dialect;
    const int limit = raised.tokenLimit();
    const int wanted = (4 * limit) - request.maxTokens;
    raised.dialect.reasoningRoom = std::min(wanted, spareTokens(request, model));
    const qint64 written = reply.usage.estimated
                               ? answer + countTokens(model.encoding, reply.reasoning + reply.text)
                               : reply.usage.completionTokens;
    if (answer > limit / 2 || written < limit / 2 || raised.tokenLimit() < limit * 5 / 4)
        return false;
    m_models[request.model].reasoningRoom = wanted;
    request = raised;
    return true;
}

} // namespace reins
