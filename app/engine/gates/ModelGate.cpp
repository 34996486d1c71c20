#include "engine/gates/ModelGate.h"

#include "engine/Engine.h"
#include "engine/fork/ForkOpening.h"
#include "llm/ApiChoice.h"
#include "llm/TokenCounter.h"
#include "util/Tr.h"

#include <numeric>

namespace reins {

static bool asksTheSame(const ChatRequest &left, const ChatRequest &right)
{
    return left.messages == right.messages && left.schema == right.schema && left.stop == right.stop
           && left.tools == right.tools;
}

/// A model may need another API for tools than for plain chat.
static std::pair<QString, bool> dialectKey(const ChatRequest &request)
{
    return {request.model, request.tools.isEmpty()};
}

ModelGate::ModelGate(RunContext &run, ChatClient &client, local::ServerPool &localServers)
    : m_run(run)
    , m_holds(run)
    , m_client(client)
    , m_localServer(localServers)
{
}

Task<ChatReply> ModelGate::pass(EffectKey effect, ChatRequest request)
{
    request = completed(std::move(request));
    const RecordedEffect recorded = m_run.recorded(effect);
    const Event *proposal = recorded.find(EventType::Request);
    const ChatRequest before = proposal ? stored(*proposal) : ChatRequest();
    const bool insideCommand = effect.isInsideCommand();

    if (recorded.find(EventType::Reply)) {
        if (asksTheSame(before, request) || wasSentAs(recorded, effect, request))
            co_return co_await m_holds.settledReply(effect, request);
        // A command that starts again may find the world changed, and nothing rests on its old calls.
        if (!insideCommand)
            throw StepDiverged();
    }

    if (insideCommand)
        m_run.control.haltIfStopped();
    else
        m_run.control.haltIfPaused();
    checkBudget(request.model, request.tokens());

    const Event *edit = before == request ? recorded.find(EventType::RequestEdited) : nullptr;
    if (before != request)
        recordProposal(effect, request);
    const ForkOpening opening = ForkOpening::of(m_run.log.record());
    if (std::optional<ChatReply> given = opening.replyFor(effect)) {
        const QString text = Tr::tr("This reply came with the fork, so the model was not asked.");
        m_run.append(Note::notice(text), effect);
        recordReply(effect, request, *given, false);
        co_return std::move(*given);
    }
    const ModelHolds::Review reviewed =
        co_await review(effect, request, edit ? std::optional(*edit) : std::nullopt);
    if (reviewed.reply)
        m_holds.recordWrittenReply(effect, reviewed.request, *reviewed.reply);
    else
        co_await send(effect, reviewed.request);
    co_return co_await m_holds.settledReply(effect, reviewed.request);
}

/// An edit that went into a template is part of the proposal once the run has been resumed.
bool ModelGate::wasSentAs(const RecordedEffect &recorded, const EffectKey &effect,
                          const ChatRequest &request) const
{
    const Event *edit = recorded.find(EventType::RequestEdited);
    return edit != nullptr && asksTheSame(stored(*edit), m_holds.prepared(effect, request).request);
}

Task<Result<Embeddings>> ModelGate::embed(EffectKey effect, QStringList texts)
{
    const ModelInfo model = m_run.plan.modelInfo(m_run.options().embeddingModel);
    const int tokens = countTokens(model.encoding, texts.join('\n'));
    checkBudget(model.name, tokens);
    const Endpoint endpoint = m_run.options().endpoint(m_run.plan.secrets.modelKey);
    Result<Embeddings> result =
        co_await m_client.embed(endpoint, m_run.options().embeddingModel, texts, m_run.control.stopToken());
    if (!result) {
        m_run.control.haltIfStopped();
        co_return result;
    }
    if (result->usage.estimated)
        result->usage.promptTokens = tokens;
    const std::optional<double> cost =
        model.price ? std::optional(model.price->costOf(result->usage)) : std::nullopt;
    m_run.append(EmbeddingEvent{model.name, result->usage, cost}, effect);
    co_return result;
}

ChatRequest ModelGate::completed(ChatRequest request) const
{
    if (request.model.isEmpty())
        request.model = m_run.options().modelFor(request.purpose);
    if (!request.temperature)
        request.temperature = m_run.options().temperature;
    if (const auto learnt = m_dialects.constFind(dialectKey(request)); learnt != m_dialects.cend()) {
        request.dialect = *learnt;
    } else {
        request.dialect = m_run.plan.models.dialectOf(request.model);
        request.dialect = dialectInApi(request, m_run.options().api, m_run.options().baseUrl);
    }
    return request;
}

ChatRequest ModelGate::recounted(ChatRequest request) const
{
    const QString encoding = m_run.plan.modelInfo(request.model).encoding;
    for (Message &message : request.messages) {
        QList<Section> sections = message.sections();
        for (Section &section : sections)
            section.tokens = countTokens(encoding, section.text);
        message = Message(message.role(), sections);
    }
    return request;
}

ChatRequest ModelGate::stored(const Event &event) const
{
    return m_run.log.journal().request(event.run, event.seq);
}

RequestEvent ModelGate::described(const ChatRequest &request) const
{
    const bool exact = countsExactly(m_run.plan.modelInfo(request.model).encoding);
    return {request.purpose, request.model, request.tokens(), exact,
            exact ? 1 : m_run.log.record().tokenScale};
}

void ModelGate::recordProposal(const EffectKey &effect, const ChatRequest &request)
{
    m_run.log.writer().appendRequest(described(request), effect, request);
}

Task<ModelHolds::Review> ModelGate::review(EffectKey effect, ChatRequest proposed, std::optional<Event> edit)
{
    Hold hold = m_holds.prepared(effect, proposed);
    hold.request.dialect = m_dialects.value(dialectKey(hold.request), hold.request.dialect);
    // The edit may be why no reply came, so it is never sent again unseen.
    if (edit && !edit->as<RequestEditedEvent>()->lasting)
        hold.edited = stored(*edit);
    ModelHolds::Review reviewed = co_await m_holds.review(hold, proposed);
    if (reviewed.edited)
        reviewed.request = recounted(reviewed.request);
    if (reviewed.request != proposed)
        m_run.log.writer().appendRequest(RequestEditedEvent{described(reviewed.request), !reviewed.edited},
                                         effect, reviewed.request);
    else if (edit)
        recordProposal(effect, proposed);
    co_return reviewed;
}

void ModelGate::checkBudget(const QString &model, int promptTokens) const
{
    const double budget = m_run.options().budget;
    if (budget <= 0)
        return;
    const std::optional<Price> price = m_run.plan.modelInfo(model).price;
    if (!price) {
        throw Halt(
            RunStatus::Paused, StopCause::Budget,
            Tr::tr("The price of %1 is unknown, so the budget cannot be kept. Set its price, or remove the "
                   "budget, and resume.")
                .arg(model));
    }
    const double spent = m_run.log.record().spent.cost;
    const double inFlight = std::accumulate(m_reserved.cbegin(), m_reserved.cend(), 0.0);
    if (spent + inFlight + price->costOf({.promptTokens = promptTokens}) > budget) {
        throw Halt(
            RunStatus::Paused, StopCause::Budget,
            Tr::tr("The next model call would pass the budget of $%1; $%2 is spent. Raise the budget to "
                   "carry on.")
                .arg(QString::number(budget), QString::number(spent, 'f', 4)));
    }
}

Task<Endpoint> ModelGate::reachServer(EffectKey effect)
{
    const Endpoint given = m_run.options().endpoint(m_run.plan.secrets.modelKey);
    const ChatObserver observer = observerFor(effect, {});
    Result<Endpoint> reached =
        co_await m_localServer.reach(given, observer.notice, m_run.control.stopToken());
    if (!reached) {
        m_run.control.haltIfStopped();
        throw Halt(RunStatus::Paused, StopCause::Server, reached.error());
    }
    co_return std::move(*reached);
}

Task<> ModelGate::send(EffectKey effect, ChatRequest request)
{
    const Endpoint endpoint = co_await reachServer(effect);
    checkBudget(request.model, request.tokens());
    const Price price = m_run.plan.modelInfo(request.model).price.value_or(Price());
    m_reserved.insert(
        effect, price.costOf({.promptTokens = request.tokens(), .completionTokens = request.maxTokens}));
    ChatResult result = co_await m_client.complete(endpoint, request, observerFor(effect, request.purpose),
                                                   m_run.control.stopToken());
    m_reserved.remove(effect);

    if (!result) {
        m_run.control.haltIfStopped();
        if (result.error().refusesTools)
            startAgainWithoutTools(request);
        const bool refused = result.error().kind == ChatError::Kind::Refused;
        throw Halt(refused ? RunStatus::Failed : RunStatus::Paused, StopCause::Server,
                   m_localServer.explain(result.error().message));
    }
    // A request that the user sent to another model is in a dialect that says nothing of that model.
    if (result->dialect != request.dialect)
        m_dialects.insert(dialectKey(request), result->dialect);
    recordReply(effect, request, std::move(*result), true);
}

void ModelGate::startAgainWithoutTools(const ChatRequest &request)
{
    ServerTraits &traits = m_run.plan.serverTraits;
    if (request.tools.isEmpty() || !traits.servesSmallModels || std::exchange(traits.dropsTools, true))
        return;
    throw StepDiverged(
        Tr::tr("The server does not pass tools on to this model, so the agent is asked again."));
}

ChatObserver ModelGate::observerFor(const EffectKey &effect, const QString &purpose)
{
    const auto progress = [this, effect, purpose](const QString &text, const QString &reasoning,
                                                  const QString &calls) {
        emit m_run.engine.streamed({m_run.log.id(), m_run.step(), effect, purpose, text, reasoning, calls});
    };
    const auto notice = [this, effect](const QString &text) {
        try {
            m_run.append(Note::notice(text), effect);
        } catch (const StorageError &error) {
            // This must not pass through the event loop. Writing the reply will fail too, and end the run.
            qWarning().noquote() << error.message;
        }
    };
    return {.progress = progress, .notice = notice};
}

void ModelGate::recordReply(const EffectKey &effect, const ChatRequest &request, ChatReply reply,
                            bool mayHold)
{
    const ModelInfo model = m_run.plan.modelInfo(request.model);
    const bool answered = reply.finish != Finish::Overflow;
    estimateUsage(reply, request, model.encoding);
    ReplyEvent event{.reply = reply, .purpose = request.purpose};
    if (model.price)
        event.cost = answered ? model.price->costOf(reply.usage) : 0;
    const qint64 counted = reply.usage.promptTokens;
    const bool cut = answered && !reply.usage.estimated && m_truncation.wasCut(request, counted);
    event.promptCut = cut;
    if (!cut && !countsExactly(model.encoding) && request.model == m_run.options().model)
        event.estimatedPromptTokens = request.tokens();
    if (mayHold)
        m_holds.markIfHit(effect, event);
    m_run.append(event, effect);

    if (cut && reply.calls.isEmpty() && lostItsTools(request, counted))
        startAgainWithoutTools(request);
    const QString warning =
        cut ? m_truncation.warning(request, counted, m_run.options().endpoint({})) : QString();
    if (!warning.isEmpty())
        m_run.append(Note::warning(warning), effect);
}

} // namespace reins
