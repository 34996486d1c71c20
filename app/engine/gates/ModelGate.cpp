#include "engine/gates/ModelGate.h"

#include "commands/Registry.h"
#include "engine/Engine.h"
#include "engine/fork/ForkOpening.h"
#include "llm/Settling.h"
#include "llm/TokenCounter.h"
#include "util/Tr.h"

namespace reins {

static bool asksTheSame(const ChatRequest &left, const ChatRequest &right)
{
    return left.messages == right.messages && left.schema == right.schema && left.stop == right.stop
           && left.tools == right.tools;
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
        if (asksTheSame(before, request) || wasSentAs(recorded, request))
            co_return co_await m_holds.settledReply(effect, request);
        // A command that starts again may find the world changed, and nothing rests on its old calls.
        if (!insideCommand)
            throw StepDiverged();
    }

    if (insideCommand)
        m_run.control.haltIfStopped();
    else
        m_run.control.haltIfPaused();
    m_budget.check(request.model, request.tokens());

    const Event *edit = before == request ? recorded.find(EventType::RequestEdited) : nullptr;
    if (before != request)
        recordProposal(effect, request);
    const ForkOpening opening = ForkOpening::of(m_run.log.record());
    if (std::optional<ChatReply> given = opening.replyFor(effect)) {
        const QString text = Tr::tr("This reply came with the fork, so the model was not asked.");
        m_run.append(Note::notice(text), effect);
        recordReply(effect, settled({request}, *given, m_run.plan.modelInfo(request.model)), false);
        co_return std::move(*given);
    }
    Exchange exchange = co_await review(effect, request, edit ? std::optional(*edit) : std::nullopt);
    if (exchange.reply()) {
        m_holds.recordWrittenReply(effect, exchange);
    } else {
        exchange = co_await send(effect, exchange);
        if (const ChatError *error = exchange.error())
            haltOn(*error, exchange.request());
        recordReply(effect, exchange, true);
    }
    co_return co_await m_holds.settledReply(effect, exchange.request());
}

/// An edit that went into a template is part of the proposal once the run has been resumed.
bool ModelGate::wasSentAs(const RecordedEffect &recorded, const ChatRequest &request) const
{
    const Event *edit = recorded.find(EventType::RequestEdited);
    return edit != nullptr && asksTheSame(stored(*edit), m_holds.prepared(request).exchange.original);
}

Task<Result<Embeddings>> ModelGate::embed(EffectKey effect, QStringList texts)
{
    const ModelInfo model = m_run.plan.modelInfo(m_run.options().embeddingModel);
    const int tokens = countTokens(model.encoding, texts.join('\n'));
    m_budget.check(model.name, tokens);
    m_run.log.commit();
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

ChatRequest ModelGate::completed(ChatRequest request)
{
    const ModelTier tier = builtInTraits(request.purpose).model.value_or(ModelTier::Main);
    if (request.model.isEmpty())
        request.model = m_run.options().modelFor(request.purpose, tier);
    if (!request.temperature)
        request.temperature = m_run.options().temperature;
    if (!m_run.log.record().pictures.isEmpty())
        fillInPictures(request.messages, std::bind_front(&ModelGate::pictureUrl, this));
    request = m_run.plan.addressed(std::move(request));
    request.dialect = m_dialects.dialectFor(request, scaledModel(request.model));
    return request;
}

ModelInfo ModelGate::scaledModel(const QString &name) const
{
    ModelInfo model = m_run.plan.modelInfo(name);
    if (!countsExactly(model.encoding))
        model.tokenScale = m_run.log.record().tokenScale;
    return model;
}

QString ModelGate::pictureUrl(const QString &id)
{
    if (!m_pictureUrls.contains(id))
        m_pictureUrls.insert(id, new QString(m_run.log.journal().pictureUrl(m_run.log.id(), id)));
    return *m_pictureUrls.object(id);
}

void ModelGate::tellOfUnseenPictures(const EffectKey &effect, const ChatRequest &request)
{
    if (request.dialect.pictures || m_toldBlind.contains(request.model))
        return;
    m_toldBlind.insert(request.model);
    m_run.append(Note::warning(Tr::tr("%1 takes no pictures, so it gets a line of text for each. Choose "
                                      "another model if it should see them.")
                                   .arg(request.model)),
                 effect);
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
    for (Tool &tool : request.tools) {
        if (tool.origin.edited)
            tool.tokens =
                tool.countWith([&encoding](const QString &text) { return countTokens(encoding, text); });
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
    m_run.log.appendRequest(described(request), effect, request);
}

Task<Exchange> ModelGate::review(EffectKey effect, ChatRequest proposed, std::optional<Event> edit)
{
    HeldRequest held = m_holds.prepared(proposed);
    ChatRequest &shown = held.exchange.original;
    if (shown.model != proposed.model)
        shown.dialect = m_dialects.dialectFor(shown, scaledModel(shown.model));
    // The edit may be why no reply came, so it is never sent again unseen.
    if (edit && !edit->as<RequestEditedEvent>()->lasting)
        held.exchange.edit = stored(*edit);
    Exchange exchange = co_await m_holds.review(effect, held, proposed, ForkOpening::of(m_run.log.record()));
    if (exchange.edit)
        exchange.edit = recounted(*exchange.edit);
    if (const ChatRequest &sent = exchange.request(); sent != proposed)
        m_run.log.appendRequest(RequestEditedEvent{described(sent), !exchange.edit}, effect, sent);
    else if (edit)
        recordProposal(effect, proposed);
    co_return exchange;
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

Task<Exchange> ModelGate::send(EffectKey effect, Exchange exchange)
{
    // The request is journaled before its body is sent. That goes on while the body and the connection are
    // made.
    m_run.log.beginCommit();
    ChatRequest request = exchange.request();
    const Endpoint endpoint = co_await reachServer(effect);
    const ModelInfo model = scaledModel(request.model);
    ChatObserver observer = observerFor(effect, request.purpose);
    observer.discarded = [&](const ChatReply &part) {
        recordDiscarded(effect, settledPart(request, part, model));
    };
    std::exception_ptr unsaved;
    observer.maySend = [&] {
        try {
            m_run.log.commit(RunLog::Tell::Soon);
        } catch (const StorageError &) {
            unsaved = std::current_exception();
        }
        return !unsaved;
    };
    tellOfUnseenPictures(effect, request);
    for (;;) {
        m_budget.reserve(effect, request);
        const ChatResult result =
            co_await m_client.complete(endpoint, request, observer, m_run.control.stopToken());
        m_budget.release(effect);
        if (unsaved)
            std::rethrow_exception(unsaved);
        if (!result)
            co_return settled(exchange, result, model);
        m_dialects.learn(request, result->dialect);
        if (request.dialect.pictures && !result->dialect.pictures) {
            m_toldBlind.insert(request.model);
            ModelFacts facts = m_run.plan.serverFacts.of(request.model);
            facts.takesPictures = false;
            m_run.plan.serverFacts.models.insert(request.model, facts);
        }
        if (!m_dialects.raiseLimit(request, *result, model))
            co_return settled(exchange, result, model);
        recordDiscarded(effect, settled(exchange, result, model));
        observer.progress({}, {}, {});
        observer.notice(Tr::tr("The model's reasoning left no room for its answer, so it is asked again with "
                               "a limit of %L1 tokens.")
                            .arg(request.tokenLimit()));
    }
}

void ModelGate::recordDiscarded(const EffectKey &effect, const Exchange &exchange)
{
    m_run.append(DiscardedEvent{exchange.request().model, exchange.reply()->usage, exchange.cost}, effect);
}

void ModelGate::haltOn(const ChatError &error, const ChatRequest &request)
{
    m_run.control.haltIfStopped();
    if (error.refusesTools)
        startAgainWithoutTools(request);
    const bool refused = error.kind == ChatError::Kind::Refused;
    throw Halt(refused ? RunStatus::Failed : RunStatus::Paused, StopCause::Server,
               m_localServer.explain(error.message));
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
        m_run.log.announce();
        emit m_run.engine.streamed({m_run.log.id(), m_run.step(), effect, purpose, text, reasoning, calls});
    };
    // It is called from the event loop, and throws nothing, since the note only joins the next commit.
    const auto notice = [this, effect](const QString &text) { m_run.append(Note::notice(text), effect); };
    return {.progress = progress, .notice = notice};
}

void ModelGate::recordReply(const EffectKey &effect, const Exchange &exchange, bool mayHold)
{
    const ChatRequest &request = exchange.request();
    const ChatReply &reply = *exchange.reply();
    const ModelInfo model = m_run.plan.modelInfo(request.model);
    const bool answered = reply.finish != Finish::Overflow;
    ReplyEvent event{.reply = reply, .cost = exchange.cost, .purpose = request.purpose};
    const qint64 counted = reply.usage.promptTokens;
    // What a picture costs differs from one server to the next.
    const bool isText = m_run.log.record().pictures.isEmpty() || countPictures(request.messages) == 0;
    const bool isComparable =
        isText && reply.dialect.refusedTools.isEmpty() && reply.dialect.staleReasoning.isEmpty();
    const bool cut =
        answered && isComparable && !reply.usage.estimated && m_truncation.wasCut(request, counted);
    event.promptCut = cut;
    if (!cut && isComparable && !countsExactly(model.encoding) && request.model == m_run.options().model)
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
