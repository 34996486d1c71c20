#include "engine/program/ProgramGate.h"

#include "engine/program/StoredReplies.h"
#include "journal/Journal.h"
#include "llm/Protocol.h"
#include "recorder/CallReading.h"
#include "recorder/Forwarding.h"
#include "util/Tr.h"

namespace reins {

static Result<ReplyEvent> freeOfCharge(Result<ReplyEvent> event)
{
    if (event) {
        event->cost = 0;
        event->reply.clearUsage();
    }
    return event;
}

static bool showsOutage(const RelayedReply &reply)
{
    static const QList<int> statuses{401, 403, 429, 502, 503, 504, 529};
    return statuses.contains(reply.status);
}

ProgramGate::ProgramGate(RunContext &run, ProgramLog &log, local::ServerPool &localServers)
    : m_run(run)
    , m_log(log)
    , m_plan(*run.plan.program)
    , m_upstream(run, localServers)
{
}

Task<> ProgramGate::pass(IncomingRequest incoming, std::shared_ptr<ReplyPipe> pipe)
{
    ++m_underWay;
    const auto ended = qScopeGuard([this] { --m_underWay; });
    try {
        if (const std::optional<RelayedReply> unfit = refusalOfUnfit(incoming))
            sendWhole(*pipe, *unfit);
        else if (const std::optional<Api> api = apiOfCall(incoming, m_plan.routes))
            co_await passCall(*api, incoming, pipe);
        else
            co_await m_upstream.passSideCall(incoming, pipe);
    } catch (const Halt &halt) {
        // The program gets no answer, which it might act on before it has ended.
        if (!m_run.control.stopToken().stop_requested())
            m_halt = halt;
        m_run.control.stop();
    } catch (const StorageError &error) {
        // The client tries again, and then nothing holds its call.
        m_log.fail(error.message);
        constexpr int unavailable = 503;
        sendWhole(*pipe, refusalOf(unavailable, error.message));
        m_waiting.removeIf([&incoming](const auto &client) { return client->hasSent(incoming); });
    }
}

Task<> ProgramGate::close()
{
    m_run.control.stop();
    while (m_underWay > 0)
        co_await sleepFor(std::chrono::milliseconds(5), {});
    m_waiting.clear();
}

Task<bool> ProgramGate::rejoins(IncomingRequest incoming, std::shared_ptr<ReplyPipe> pipe)
{
    m_waiting.removeIf(std::mem_fn(&WaitingClient::isServed));
    QList<std::shared_ptr<WaitingClient>> alike = m_waiting;
    alike.removeIf([&incoming](const auto &client) { return !client->hasSent(incoming); });
    // It takes a moment to notice that a connection has closed.
    if (!alike.isEmpty() && std::ranges::none_of(alike, &WaitingClient::hasGone))
        co_await sleepFor(std::chrono::milliseconds(250), m_run.control.stopToken());
    const auto gone = std::ranges::find_if(
        alike, [](const auto &client) { return client->hasGone() && !client->isServed(); });
    if (gone != alike.end())
        (*gone)->rejoin(pipe);
    co_return gone != alike.end();
}

void ProgramGate::checkLimits()
{
    m_run.control.haltIfPaused();
    if (m_plan.place != ProgramPlace::Sandbox)
        return;
    if (!m_log.problem().isEmpty())
        throw Halt(RunStatus::Failed, StopCause::Storage, m_log.problem());
    if (++m_calls > m_run.options().maxSteps)
        throw Halt(RunStatus::Paused, StopCause::StepLimit,
                   Tr::tr("The program was stopped at the step limit of %1.").arg(m_run.options().maxSteps));
}

Task<> ProgramGate::passCall(Api api, IncomingRequest incoming, std::shared_ptr<ReplyPipe> pipe)
{
    if (co_await rejoins(incoming, pipe))
        co_return;
    checkLimits();
    // A program goes on as soon as it has read a reply, which may be before the server has closed the
    // response.
    for (const StreamedCall &open : QMap(m_streams)) {
        if (const RelayedReply reply = open.pipe->soFar(); readRelayedReply(open.call.request, reply, {}))
            endStream(open.call.step, reply);
    }
    const Result<ChatRequest> read = protocolOf(api).readRequest(incoming.body);
    const ProgramCall call = co_await m_log.beginCall(
        {.request = read.value_or(ChatRequest{.dialect = {.api = api}}),
         .readingProblem = read ? QString() : read.error(),
         .body = incoming.body,
         .keys = credentialsOf(incoming),
         .baseUrl = m_plan.routes.resolve(incoming.target).value_or(Routes::Destination()).baseUrl});

    const std::variant<RelayedReply, ForkOpening> played = playBack(call);
    if (const auto *recorded = std::get_if<RelayedReply>(&played)) {
        const Result<ReplyEvent> reply = freeOfCharge(readRelayedReply(call.request, *recorded, {}));
        m_log.noteReply(call, reply, *recorded);
        m_log.endCall(call, reply);
        sendWhole(*pipe, *recorded);
        co_return;
    }
    const auto &opening = std::get<ForkOpening>(played);
    const HeldRequest held = prepared(call);
    const bool isAttended = read && m_log.problem().isEmpty()
                            && (held.exchange.original != call.request || mayHoldReplies()
                                || m_holds.wouldHold(ProgramLog::effectOfCall(), held, opening));
    if (!isAttended && m_plan.place != ProgramPlace::Sandbox) {
        co_await stream(call, incoming, pipe);
        co_return;
    }
    if (!read) {
        // Its model and its cost could not be kept within bounds.
        constexpr int badRequest = 400;
        sendWhole(*pipe, refusalOf(badRequest, read.error()));
        co_return;
    }
    const auto client = std::make_shared<WaitingClient>(incoming, call.request, pipe);
    m_waiting.append(client);
    client->answer(co_await attend(call, incoming, held, opening));
}

std::variant<RelayedReply, ForkOpening> ProgramGate::playBack(const ProgramCall &call)
{
    const QList<Playback::Call> &unused = m_plan.playback.unused();
    if (unused.isEmpty() || unused.first().step > m_plan.forkStep)
        return std::exchange(m_plan.opening, {});
    const std::optional<Playback::Call> recorded = m_plan.playback.take(Fingerprint(call.request, call.body));
    if (!recorded)
        leaveRecording(call);
    else if (recorded->step <= m_plan.forkStep)
        return recorded->reply;
    else if (recorded->step == m_plan.forkStep + 1)
        return std::exchange(m_plan.opening, {});
    return ForkOpening();
}

void ProgramGate::leaveRecording(const ProgramCall &call)
{
    constexpr qsizetype longestDiff = 4000;
    const ReplayDifference difference =
        differenceFrom(m_run.log.journal(), m_plan.parent, m_plan.playback, call.request, call.body);
    const QString text =
        Tr::tr("The program has left the recording at step %1, because its request differs.").arg(call.step);
    m_log.append(Note::warning(text + u'\n' + difference.diff.left(longestDiff).trimmed()),
                 ProgramLog::effectOfCall());
    // A trial would count the run as one from a later step.
    if (m_run.options().isolated)
        throw Halt(RunStatus::Failed, StopCause::Departure, text);
    m_plan.playback = {};
    // A reply that was meant for a later request would be the wrong one.
    m_plan.opening = {.holdPrompts = m_plan.opening.holdPrompts};
}

HeldRequest ProgramGate::prepared(const ProgramCall &call) const
{
    const RunOptions &options = m_run.options();
    ChatRequest request = call.request;
    if (options.program.usesRunsModel)
        request.model = options.model;
    if (options.temperature)
        request.temperature = options.temperature;
    return m_holds.prepared(request);
}

bool ProgramGate::mayHoldReplies() const
{
    return std::ranges::any_of(m_run.options().breakpoints, [](const Breakpoint &breakpoint) {
        return breakpoint.holds != Breakpoint::Holds::Request;
    });
}

ModelInfo ProgramGate::modelOf(const ProgramCall &call, const QString &name) const
{
    return m_plan.place == ProgramPlace::Sandbox ? m_run.plan.modelInfo(name)
                                                 : m_run.plan.models.find(name, {.baseUrl = call.baseUrl});
}

Task<> ProgramGate::stream(ProgramCall call, IncomingRequest incoming, std::shared_ptr<ReplyPipe> pipe)
{
    m_streams.insert(call.step, {call, pipe});
    endStream(call.step, co_await m_upstream.relay(incoming, pipe));
}

void ProgramGate::endStream(int step, const RelayedReply &reply)
{
    if (!m_streams.contains(step))
        return;
    const ProgramCall call = m_streams.take(step).call;
    const Result<ReplyEvent> read = readRelayedReply(call.request, reply, modelOf(call, call.request.model));
    m_log.noteReply(call, read, reply);
    m_log.endCall(call, read);
}

Task<RelayedReply> ProgramGate::attend(ProgramCall call, IncomingRequest incoming, HeldRequest held,
                                       ForkOpening opening)
{
    const EffectKey effect = ProgramLog::effectOfCall();
    if (const std::optional<ChatReply> given = opening.replyFor(effect)) {
        m_log.append(Note::notice(Tr::tr("This reply came with the fork, so the model was not asked.")),
                     effect);
        const RelayedReply bytes = writtenReply(*given, call.request);
        co_return co_await settleReply(call, freeOfCharge(readRelayedReply(call.request, bytes, {})), bytes,
                                       opening.holdCommands);
    }
    const Exchange exchange =
        co_await m_log.inStepOf(call, [&] { return m_holds.review(effect, held, call.request, opening); });
    const ChatRequest &sent = exchange.request();
    if (sent != call.request) {
        m_log.noteEdit(call, sent, !exchange.edit);
        incoming.body = requestBody(sent);
    }
    if (const ChatReply *written = exchange.reply()) {
        const RelayedReply bytes =
            writtenReply({.text = written->text, .calls = written->calls}, call.request);
        const Result<ReplyEvent> read = readRelayedReply(call.request, bytes, {});
        co_return co_await settleReply(call, read ? usersReply(read->reply, call.request) : read, bytes,
                                       false);
    }

    const EffectKey reservation(QString::number(call.step));
    if (m_plan.place == ProgramPlace::Sandbox)
        m_budget.reserve(reservation, sent);
    const RelayedReply bytes = co_await m_upstream.fetch(incoming);
    m_budget.release(reservation);
    m_run.control.haltIfStopped();
    Result<ReplyEvent> reply = readRelayedReply(sent, bytes, modelOf(call, sent.model));
    m_outage = !reply && showsOutage(bytes) ? reply.error() : QString();
    if (reply)
        m_log.inStepOf(call, [&] { m_holds.markIfHit(effect, *reply); });
    co_return co_await settleReply(call, reply, bytes, false);
}

Task<RelayedReply> ProgramGate::settleReply(ProgramCall call, Result<ReplyEvent> reply, RelayedReply bytes,
                                            bool isDue)
{
    const EffectKey effect = ProgramLog::effectOfCall();
    m_log.noteReply(call, reply, bytes);
    const Result<Breakpoint> hit = Breakpoint::parse(reply ? reply->breakpoint : QString());
    if (reply && (hit || isDue) && m_log.problem().isEmpty()) {
        const std::optional<ReplyEvent> edit = co_await m_log.inStepOf(call, [&] {
            return m_holds.reviewReply(effect, call.request, *reply, hit ? hit->describe() : QString());
        });
        if (edit) {
            reply = *edit;
            nameCalls(reply->reply.calls);
            bytes = writtenReply(reply->reply, call.request);
            m_log.noteReply(call, reply, bytes);
        } else {
            m_log.inStepOf(call, [&] { m_log.append(ReleasedEvent(), effect); });
        }
    }
    m_log.endCall(call, reply);
    co_return bytes;
}

} // namespace reins
