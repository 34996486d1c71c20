#include "engine/program/Upstream.h"

#include "engine/program/ProgramPlan.h"
#include "llm/ServerAddress.h"
#include "recorder/CallReading.h"
#include "recorder/Forwarding.h"
#include "util/Tr.h"

namespace reins {

static Routes::Destination destinationOf(const RunContext &run, const IncomingRequest &request)
{
    return run.plan.program->routes.resolve(request.target).value_or(Routes::Destination());
}

Upstream::Upstream(RunContext &run, local::ServerPool &localServers)
    : m_run(run)
    , m_localServer(localServers)
{
}

Task<RelayedReply> Upstream::relay(IncomingRequest request, std::shared_ptr<ReplyPipe> pipe)
{
    const Routes::Destination destination = destinationOf(m_run, request);
    if (m_run.plan.program->place != ProgramPlace::Sandbox)
        co_return co_await relayRequest(m_pool, request, destination.url, pipe);

    const Result<Endpoint> endpoint = co_await m_localServer.reach(
        m_run.options().endpoint(m_run.plan.secrets.modelKey), {}, m_run.control.stopToken());
    if (!endpoint)
        throw Halt(RunStatus::Paused, StopCause::Server, endpoint.error());
    const std::optional<Api> api = apiOfCall(request, m_run.plan.program->routes);
    // The prompt was meant for another provider.
    if (const Api own = m_run.options().api;
        api && own != Api::Auto && (own == Api::Messages) != (api == Api::Messages))
        throw Halt(RunStatus::Failed, StopCause::Departure,
                   Tr::tr("The program calls both OpenAI's API and Anthropic's, and from the sandbox it "
                          "reaches only the server of its first call."));
    const Result<ServerAddress> address =
        api ? ServerAddress::ofApi(*endpoint, *api) : ServerAddress::resolve(*endpoint, destination.path);
    if (!address)
        throw Halt(RunStatus::Paused, StopCause::Server, address.error());
    const QNetworkRequest own = address->request();
    co_return co_await relayRequest(m_pool, withCredentialsOf(own, request), own.url(), pipe);
}

Task<RelayedReply> Upstream::fetch(IncomingRequest request)
{
    const auto pipe = std::make_shared<ReplyPipe>();
    const std::stop_callback onStop(m_run.control.stopToken(), [pipe] { pipe->abandoned.request_stop(); });
    co_return withoutKeys(co_await relay(request, pipe), {m_run.plan.secrets.modelKey.trimmed()});
}

Task<> Upstream::passSideCall(IncomingRequest request, std::shared_ptr<ReplyPipe> pipe)
{
    constexpr int notFound = 404;
    const QString path = destinationOf(m_run, request).path;
    if (m_run.plan.program->place != ProgramPlace::Sandbox)
        co_await relay(request, pipe);
    else if (request.method == "GET" ? path == "/models" : path == "/messages/count_tokens")
        sendWhole(*pipe, co_await fetch(request));
    else
        sendWhole(
            *pipe,
            refusalOf(notFound,
                      Tr::tr("From the sandbox, Reins passes on only model calls, and not %1.").arg(path)));
}

} // namespace reins
