#include "recorder/RecordedRun.h"

#include "engine/Engine.h"
#include "engine/rewind/SnapshotBatch.h"
#include "llm/TokenCounter.h"
#include "projection/RequestIndex.h"
#include "recorder/CallReading.h"
#include "secrets/Hiding.h"
#include "secrets/SecretSettings.h"
#include "util/Tr.h"

#include <QJsonDocument>

namespace reins {

static EffectKey effectOfCall()
{
    return EffectKey("step.0");
}

RecordedRun::RecordedRun(Engine &engine, const RunSummary &summary, const QString &commandLine)
    : m_journal(engine.dataFolder())
    , m_log(engine, m_journal, summary)
    , m_scanner(summary.workspace, {})
    , m_search(summary.workspace)
    , m_keys(secretsInEnvironment() + secretsInSettings(commandLine, "argument"))
    , m_redactor(redactorOf(m_keys))
    , m_models(ModelTable::load(engine.dataFolder()).value_or(ModelTable()))
{
    learnSecrets({});
    RunOptions options{
        .strategy = summary.strategy, .task = m_redactor.text(commandLine), .workspace = summary.workspace};
    options.sandbox.enabled = false;
    options.approval.mode = ApprovalMode::All;
    m_log.writer().append(RunEvent{shareOptions(options)});
    m_log.setStatus(RunStatus::Running);
    snapshot(false);
}

void RecordedRun::append(const EventPayload &payload, const EffectKey &effect)
{
    const Event event(payload, effect);
    m_log.writer().append(Event::fromJson(event.type(), m_redactor.object(event.toJson())).payload(), effect);
}

void RecordedRun::learnSecrets(const QStringList &keys)
{
    bool isNews = m_search.update();
    for (const QString &key : keys) {
        for (const Secret &secret : secretsInKey("API key", key)) {
            if (!m_keys.contains(secret)) {
                m_keys.append(secret);
                isNews = true;
            }
        }
    }
    if (isNews)
        m_redactor = redactorOf(allOf(m_search.found()) + m_keys);
}

void RecordedRun::snapshot(bool isPrograms)
{
    Authorship author{.by = isPrograms ? ChangedBy::Agent : ChangedBy::User,
                      .isUnknown = !isPrograms && m_stepHasRequest,
                      .effect = m_lastEffect};
    const Result<QList<FolderMove>> moves = m_scanner.scanAllForMoves();
    if (!moves)
        throw StorageError(moves.error());
    for (author.moves = *moves; m_scanner.hasQueued() || !author.moves.isEmpty(); author.moves.clear()) {
        const Result<SnapshotBatch> batch = readBatch(m_scanner, m_journal.folder(), author.by);
        if (!batch)
            throw StorageError(batch.error());
        recordBatch(m_log, batch->changes, author);
    }
}

void RecordedRun::addCommand(const ToolCall &call, const std::optional<QString> &result)
{
    const QJsonDocument args = QJsonDocument::fromJson(call.arguments.toUtf8());
    m_lastEffect = m_effects.next("command");
    append(CommandEvent{{call.name, args.isObject() ? args.object() : QJsonObject{{"input", call.arguments}}},
                        CommandClass::External},
           m_lastEffect);
    if (result)
        append(ResultEvent{.name = call.name, .result = {.output = *result}, .ms = m_sinceReply.elapsed()},
               m_lastEffect);
}

/// A program goes on as soon as it has read a reply, which may be before the server has closed the response.
void RecordedRun::endCallsThatAreWhole()
{
    QMap<qint64, RelayedReply> whole;
    for (const Waiting &waiting : m_waiting) {
        if (const RelayedReply reply = waiting.call.pipe->soFar();
            !waiting.hasEnded && readRelayedReply(waiting.request, reply, {}))
            whole.insert(waiting.call.id, reply);
    }
    for (const auto &[id, reply] : whole.asKeyValueRange())
        endCall(id, reply);
}

void RecordedRun::beginCall(const ProgramCall &call)
{
    endCallsThatAreWhole();
    const Result<ChatRequest> read = protocolOf(call.api).readRequest(call.body);
    Waiting &waiting = m_waiting.emplace_back(call, read.value_or(ChatRequest{.dialect = {.api = call.api}}));
    if (!read)
        waiting.problem = Tr::tr("This request was passed on, but could not be read. %1").arg(read.error());
    const Conversations::Turn turn = m_conversations.add(waiting.request);
    waiting.conversation = turn.conversation;
    waiting.message = turn.message;
    learnSecrets(call.keys);
    noteLastWords();
    for (const auto &[answered, result] : turn.results)
        addCommand(answered, result);
    // A program that acts through tools has been waiting for its user, who may have edited files meanwhile.
    snapshot(turn.opensConversation || turn.message.isEmpty() || !turn.results.isEmpty()
             || waiting.request.tools.isEmpty());
}

void RecordedRun::endCall(qint64 id, const RelayedReply &reply)
{
    const auto waiting = std::ranges::find(m_waiting, id, [](const Waiting &one) { return one.call.id; });
    if (waiting == m_waiting.end() || waiting->hasEnded)
        return;
    waiting->hasEnded = true;
    waiting->request.purpose = purposeOfConversation(waiting->conversation);
    const ModelInfo model = m_models.find(waiting->request.model, {.baseUrl = waiting->call.baseUrl});
    const Result<ReplyEvent> read =
        readRelayedReply(labelledAndCounted(waiting->request, model.encoding), reply, model);
    if (read) {
        waiting->reply = *read;
        m_conversations.noteCalls(waiting->conversation, read->reply.calls);
    } else {
        waiting->problem = QString(waiting->problem + u' ' + read.error()).trimmed();
    }
    m_sinceReply.start();
    writeWaiting();
}

void RecordedRun::writeWaiting()
{
    for (; !m_waiting.empty(); m_waiting.pop_front()) {
        Waiting &first = m_waiting.front();
        if (!std::exchange(first.isWritten, true))
            writeRequest(first);
        if (!first.hasEnded)
            return;
        writeReply(first);
    }
}

void RecordedRun::noteLastWords()
{
    if (!m_lastWords.isEmpty())
        append(Note::thoughts({.text = std::exchange(m_lastWords, {})}), m_effects.next("note-thoughts"));
}

void RecordedRun::closeStep()
{
    noteLastWords();
    if (!std::exchange(m_stepHasRequest, false))
        return;
    m_log.writer().append(CheckpointEvent{.readThrough = std::numeric_limits<int>::max()});
}

void RecordedRun::writeRequest(Waiting &waiting)
{
    closeStep();
    m_log.writer().setStep(m_log.record().finishedSteps + 1);
    m_effects = {};
    m_lastEffect = effectOfCall();
    m_stepHasRequest = true;
    const ModelInfo model = m_models.find(waiting.request.model, {.baseUrl = waiting.call.baseUrl});
    if (RunOptions options = m_log.record().options; options.model.isEmpty()) {
        options.model = waiting.request.model;
        options.baseUrl = waiting.call.baseUrl;
        options.api = waiting.call.api;
        m_log.changeOptions(options);
    }
    if (!waiting.message.isEmpty())
        append(MessageEvent{waiting.message});
    ChatRequest request = labelledAndCounted(waiting.request, model.encoding);
    request.purpose = purposeOfConversation(waiting.conversation);
    m_log.writer().appendRequest(
        RequestEvent{request.purpose, request.model, request.tokens(), countsExactly(model.encoding)},
        effectOfCall(), request, waiting.call.body);
    m_log.setStatus(RunStatus::Running);
}

void RecordedRun::writeReply(const Waiting &waiting)
{
    if (!waiting.problem.isEmpty())
        append(Note::warning(waiting.problem), effectOfCall());
    if (!waiting.reply)
        return;
    append(*waiting.reply, effectOfCall());
    m_lastWords = waiting.reply->reply.text.trimmed();
    if (!waiting.reply->reply.calls.isEmpty())
        noteLastWords();
}

void RecordedRun::end(const QString &reason)
{
    for (Waiting &waiting : m_waiting)
        waiting.hasEnded = true;
    writeWaiting();
    learnSecrets({});
    if (!reason.isEmpty())
        noteLastWords();
    for (const ToolCall &call : m_conversations.takeUnanswered())
        addCommand(call, std::nullopt);
    snapshot(true);
    EndEvent end{.status = reason.isEmpty() ? RunStatus::Finished : RunStatus::Failed, .reason = reason};
    if (reason.isEmpty())
        end.answer = m_redactor.text(std::exchange(m_lastWords, {}));
    closeStep();
    const RunState &record = m_log.record();
    end.steps = record.finishedSteps;
    end.tokens = record.spent.tokens();
    end.cost = record.spent.knownCost();
    m_log.setStatus(end.status);
    m_log.writer().appendSynced(end);
}

} // namespace reins
