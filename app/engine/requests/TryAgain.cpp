#include "engine/requests/TryAgain.h"

#include "engine/EngineThread.h"
#include "llm/Settling.h"
#include "local/ModelFile.h"
#include "util/Tr.h"

namespace reins {

static Result<RunPlan> planTry(const RepeatedRequest &repeated, const QString &dataFolder)
{
    const Result<ModelTable> table = ModelTable::load(dataFolder);
    if (!table)
        return failure(table.error());
    RunPlan plan{.options = repeated.options, .models = *table, .prompts = Prompts()};
    if (plan.options.localModel.isEmpty())
        return plan;
    if (repeated.model != plan.options.model)
        return failure(Tr::tr("This run has the local model %1, so there is no server to ask for %2.")
                           .arg(plan.options.model, repeated.model));
    const Result<ModelInfo> model = local::describeModel(plan.options.endpoint({}).local);
    if (!model)
        return failure(model.error());
    plan.localModel = *model;
    return plan;
}

Task<Result<ReplyEvent>> tryAgain(EngineThread *host, QString dataFolder, RepeatedRequest repeated,
                                  std::stop_token stop)
{
    const Result<RunPlan> plan = planTry(repeated, dataFolder);
    if (!plan)
        co_return Result<ReplyEvent>(failure(plan.error()));
    const ChatRequest request = repeated.model == repeated.request.model
                                    ? repeated.request
                                    : plan->forOtherModel(repeated.request, repeated.model);

    // The client must hear of a stop on its own thread.
    std::stop_source source;
    const auto relay = [host, source] {
        QMetaObject::invokeMethod(host, [copy = source]() mutable { copy.request_stop(); });
    };
    const std::stop_callback onStop(stop, relay);
    const std::stop_callback onShutdown(host->stopToken(), [&source] { source.request_stop(); });

    local::ServerLease server(host->localServers());
    const Result<Endpoint> endpoint =
        co_await server.reach(repeated.options.endpoint(repeated.secrets.modelKey), {}, source.get_token());
    if (!endpoint)
        co_return Result<ReplyEvent>(failure(endpoint.error()));
    const ChatResult result = co_await host->client().complete(*endpoint, request, {}, source.get_token());
    const Exchange exchange = settled({request}, result, plan->modelInfo(request.model));
    if (const ChatError *error = exchange.error())
        co_return Result<ReplyEvent>(failure(server.explain(error->message)));
    ReplyEvent tried{*exchange.reply(), exchange.cost};
    if (tried.reply.finish == Finish::Overflow)
        tried.reply.usage = {};
    co_return Result<ReplyEvent>(tried);
}

} // namespace reins
