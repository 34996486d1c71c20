#include "engine/requests/SetupCalls.h"

#include "llm/ApiChoice.h"
#include "prompts/Prompts.h"
#include "strategies/UnusableReplies.h"
#include "strategies/autogpt/AutoGpt.h"
#include "strategies/autogpt/Replies.h"
#include "util/Tr.h"

#include <QDir>

namespace reins {

static Task<Result<ChatReply>> askSetupModel(SetupModel model, ChatRequest request)
{
    request.model = model.name;
    request = addressedTo(model.endpoint, Api::Auto, request);
    local::ServerLease server(*model.localServers);
    const Result<Endpoint> endpoint = co_await server.reach(model.endpoint, {}, model.stop);
    if (!endpoint)
        co_return Result<ChatReply>(failure(endpoint.error()));
    const ChatResult reply = co_await model.client->complete(*endpoint, request, {}, model.stop);
    co_return reply ? Result<ChatReply>(*reply) : failure(server.explain(reply.error().message));
}

Task<Result<>> testModel(SetupModel model)
{
    const ChatRequest request{
        .purpose = "test", .messages = {Message(role::user, {{"test", "Say OK."}})}, .maxTokens = 16};
    const Result<ChatReply> reply = co_await askSetupModel(model, request);
    co_return reply ? Result<>() : failure(reply.error());
}

Task<Result<AgentProfile>> draftAgentWith(SetupModel model, QString task)
{
    ChatRequest request = autogpt::draftRequest(Prompts(QDir(model.dataFolder).filePath("prompts")), task);
    for (int attempt = 0; attempt < unusableRepliesAllowed; ++attempt) {
        const Result<ChatReply> reply = co_await askSetupModel(model, request);
        if (!reply)
            co_return Result<AgentProfile>(failure(reply.error()));
        if (Result<AgentProfile> agent = autogpt::readAgentDraft(*reply))
            co_return agent;
        // A model that reasons may have used up the limit on that.
        if (reply->finish == Finish::Length)
            request.maxTokens *= 3;
    }
    co_return Result<AgentProfile>(failure(
        Tr::tr("The model gave no usable name, role and goals. Try again, or fill them in by hand.")));
}

} // namespace reins
